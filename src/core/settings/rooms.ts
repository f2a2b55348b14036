import * as z from 'zod/mini';
import { apiUrl, optionalText, text, texts } from './fields.js';

const names = {
  aliases: texts('Other names for this room.'),
  categories: texts('Names that stand for every room that lists them.'),
};
const url = text('The address to post to. It is a secret: write ${NAME} and keep the value in .env.');
const server = text("The server's address, such as https://chat.example.com.");
const token = text('The access token. Write ${NAME} and keep the value in .env.');
const channel = text("The channel's or room's id.");
const to = texts('The recipients.');

function roomOf<Name extends string, Shape extends z.core.$ZodLooseShape>(
  provider: Name,
  shape: Shape,
): z.ZodMiniObject<{ provider: z.ZodMiniLiteral<Name> } & Shape & typeof names, z.core.$strict> {
  return z.strictObject({ provider: z.literal(provider), ...shape, ...names }) as never;
}

export const room = z.lazy(() =>
  z.discriminatedUnion('provider', [
    roomOf('file', {}),
    roomOf('webhook', { url }),
    roomOf('slack', { channel, token, api_url: apiUrl }),
    roomOf('telegram', { chat: text('The chat id.'), token, api_url: apiUrl }),
    // A webhook's `url`, or a bot's `token` and `channel`.
    roomOf('discord', {
      url: z.optional(url),
      token: z.optional(token),
      channel: z.optional(channel),
      api_url: apiUrl,
    }),
    roomOf('google-chat', { url, api_url: apiUrl }),
    roomOf('teams', { url, api_url: apiUrl }),
    roomOf('mattermost', { url: server, channel, token }),
    roomOf('matrix', { url: server, channel, token }),
    roomOf('ntfy', { url, token: z.optional(token) }),
    roomOf('smtp', { url, from: text('The sender.'), to }),
    roomOf('gmail', {
      from: optionalText('The sender. By default the account that is signed in.'),
      to,
      api_url: apiUrl,
    }),
    roomOf('exec', { command: texts('The program and its arguments.') }),
    roomOf('manual', {}),
  ]),
);

export type RoomSettings = z.output<typeof room>;
