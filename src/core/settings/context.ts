import * as z from 'zod/mini';
import { toList } from '../words.js';
import { named, oneOrMore, optionalText, section, texts } from './fields.js';

function isAddressOrRange(text: string): boolean {
  const [, address = '', bits = '0'] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const version = process.getBuiltinModule('node:net').isIP(address);
  return version > 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

const guide = z.lazy(() =>
  z
    .strictObject({
      words: oneOrMore(z.string().check(z.regex(/\S/, 'a word or phrase')), toList),
      text: optionalText('What the agent is told when a prompt has one of the words.'),
      file: optionalText("A file that holds the text, from the settings file's folder."),
    })
    .check(z.refine(({ text, file }) => Boolean(text) !== Boolean(file), 'given either a text or a file')),
);

export const context = z.lazy(() =>
  section({
    guides: named('Short guides, each told once when a prompt has one of its words.', guide),
    off: texts('Guides to switch off. built-in stands for all that come with waybill.'),
    machines: named(
      'The addresses or ranges from which each of your machines connects over SSH.',
      oneOrMore(
        z.string().check(z.refine(isAddressOrRange, 'an IP address or a range such as 192.168.0.0/24')),
        toList,
      ),
    ),
  }),
);
