import * as z from 'zod/mini';
import { apiUrl, optionalText, text } from './fields.js';

const url = text("The wiki's address.");
const user = text('The account that publishes.');

export const target = z.lazy(() =>
  z.discriminatedUnion('provider', [
    z.strictObject({
      provider: z.literal('google-docs'),
      folder: optionalText('The id of the Drive folder to publish under. By default waybill makes a private one.'),
      api_url: apiUrl,
    }),
    z.strictObject({
      provider: z.literal('dokuwiki'),
      url,
      user,
      password: text("That account's password."),
      namespace: optionalText('The namespace that new pages go under. Default: waybill.'),
    }),
    z.strictObject({
      provider: z.literal('confluence'),
      url,
      space: text('The space key.'),
      parent: optionalText("The id or address of the page to put new pages under. By default the space's home page."),
      user,
      token: text("That account's API token."),
      api_url: apiUrl,
    }),
    z.strictObject({
      provider: z.literal('waybill'),
      url,
      token: text('From `waybill wiki token NAME` on that machine. Write ${NAME} and keep the value in .env.'),
    }),
  ]),
);

export type TargetSettings = z.output<typeof target>;
