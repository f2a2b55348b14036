import * as z from 'zod/mini';
import { apiUrl, optionalText, text, texts } from './fields.js';

const names = {
  aliases: texts('Other names for this room.'),
  categories: texts('Names that stand for every room that lists them.'),
};
const url = text('The address to post to. It is a secret: write ${NAME} and keep the value in .env.');
const token = text('The access token. Write ${NAME} and keep the value in .env.');

export const room = z.discriminatedUnion('provider', [
  z.strictObject({ provider: z.literal('file'), ...names }),
  z.strictObject({ provider: z.literal('webhook'), url, ...names }),
  z.strictObject({ provider: z.literal('slack'), channel: text('The channel id.'), token, api_url: apiUrl, ...names }),
  z.strictObject({ provider: z.literal('telegram'), chat: text('The chat id.'), token, api_url: apiUrl, ...names }),
  z.strictObject({ provider: z.literal('discord'), url, api_url: apiUrl, ...names }),
  z.strictObject({ provider: z.literal('ntfy'), url, token: optionalText('The access token.'), ...names }),
  z.strictObject({
    provider: z.literal('smtp'),
    url,
    from: text('The sender.'),
    to: texts('The recipients.'),
    ...names,
  }),
  z.strictObject({ provider: z.literal('exec'), command: texts('The program and its arguments.'), ...names }),
]);

export type RoomSettings = z.output<typeof room>;
