import { basename } from 'node:path';
import { resolvePath } from '../core/index.js';
import type { ToolCall } from '../guards/index.js';
import { statOf } from '../system/index.js';
import type { Context } from './context.js';
import { remember, type Turn } from './conversation.js';
import { isWrittenSince } from './written-since.js';

/** Stretches that may be a path: in a link or in code, where it may have spaces, or bare. */
const MENTION = /\]\(<?([^()<>\n]{1,300})>?\)|`([^`\n]{1,300})`|([^\s`"'<>()[\]*]{1,300})/g;

/** Notes the documents that this call hands to the person. */
export function noteDelivery(context: Context, tool: ToolCall, waybill: readonly string[]): void {
  const { files, tools } = context.settings.deliver;
  if (files.length === 0) return;
  const delivers =
    waybill.includes('send') ||
    waybill.includes('publish') ||
    tools.some((name) => name === tool.name || (tool.kind === 'shell' && tool.command.includes(name)));
  if (delivers)
    remember(context, {
      delivered: [
        ...JSON.stringify(tool.input)
          .normalize('NFC')
          .matchAll(/[^\s"'/\\]{1,200}\.\w{1,8}/g),
      ]
        .map(([name]) => name)
        .slice(0, 100),
    });
}

/** Why the answer is not enough, if it points to a document of this turn that the person was not given. */
export function undelivered({ event, places, settings }: Context, turn: Turn, since: number): string | undefined {
  const { files, tools } = settings.deliver;
  if (files.length === 0) return undefined;
  const kinds = files.map((kind) => kind.replace(/\W/g, '')).join('|');
  const document = new RegExp(`^(?:file://)?(.*\\.(?:${kinds}))(?![a-z0-9])`, 'i');
  const paths = [...event.answer.matchAll(MENTION)].flatMap(
    ([, linked, code, bare]) => document.exec(linked?.replaceAll('%20', ' ') ?? code ?? bare ?? '')?.[1] ?? [],
  );
  const isNew = (path: string): boolean => isWrittenSince(statOf(resolvePath(event.cwd, path, places.env)), since);
  const missing = [...new Set(paths)].filter(
    (path) => !turn.delivered.some((name) => basename(path).normalize('NFC').endsWith(name)) && isNew(path),
  );
  if (missing.length === 0) return undefined;
  const ways = [...tools, 'waybill send --attach FILE --room ROOM'].join(', or ');
  return `The answer only points to ${missing.join(', ')}, and the person expects the file itself. Hand it over with ${ways}, or say why not.`;
}
