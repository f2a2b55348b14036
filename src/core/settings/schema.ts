import * as z from 'zod/mini';
import type { FindingKind } from '../../api/index.js';
import { context } from './context.js';
import { commandPattern, customGuards } from './custom-guards.js';
import { amount, named, optionalText, section, text, texts } from './fields.js';
import { FINDING_KINDS } from './finding-kinds.js';
import { images } from './images.js';
import { memory } from './memory.js';
import { room } from './rooms.js';
import { target } from './targets.js';

function address(description: string): z.ZodMiniString<string> {
  return text(description).check(z.regex(/^(?:[^\s@,<>]+@[^\s@,<>]+|.*\$\{\w+\}.*)$/, 'an e-mail address'));
}

const person = z.lazy(() =>
  z.strictObject({
    name: text('The full name.'),
    email: address('The address that identifies this person.'),
    aliases: texts('Other names that --viewers accepts.'),
    accounts: named('A login or id for each external wiki, by target name.', z.string()),
  }),
);

const repository = z.lazy(() =>
  z.strictObject({
    path: text('The repository, or a folder in it.'),
    mode: z._default(z.enum(['snapshot', 'commit']), 'snapshot'),
    remote: optionalText("A remote's name or address. Naming it also allows one that is public."),
    exclude: texts('Patterns to leave out, as in .gitignore.'),
  }),
);

/** A misspelt kind would never match, and every review would pass for clean. */
function loopOn(fallback: FindingKind[]): z.ZodMiniType<FindingKind[]> {
  return z
    ._default(z.array(z.enum(FINDING_KINDS)), () => [...fallback])
    .check(z.describe('Kinds of finding that call for a fix.'));
}

const driftResponse = z.enum(['stop_for_human', 'warn']);

const auto = z.lazy(() =>
  section({
    pre_authorized: texts('Actions that go ahead in an unattended run.', [
      'implement',
      'worktree_setup',
      'run_tests',
      'deck',
      'verify',
      'backup',
    ]),
    gated: z.optional(z.array(z.string())).check(z.describe('Actions that wait for a person, even if pre-authorized.')),
    review_loop: section({
      max_rounds: z._default(
        amount('The most fixes in one loop.', 0, 100).check(z.refine(Number.isInteger, 'a whole number')),
        3,
      ),
      loop_on: loopOn(['CRITICAL', 'WARNING']),
      regression_guard: z._default(z.enum(['strict_decrease']), 'strict_decrease'),
    }),
    pre_pr_loop: section({ loop_on: loopOn(['lint', 'type', 'format']) }),
    drift: section({
      divergent: z._default(driftResponse, 'stop_for_human'),
      non_goals_violation: z._default(driftResponse, 'stop_for_human'),
      missing: z._default(driftResponse, 'warn'),
    }),
    match: named('Further command patterns for each action.', z.array(commandPattern)),
    notify: texts('Rooms that are told when something starts to wait.'),
  }),
);

/**
 * The one definition of `waybill.yaml`. Its types, defaults, messages and JSON Schema all come from here. Each part is
 * lazy, because building them all takes as long as a short command's own work.
 */
export const settingsSchema = z.strictObject({
  me: z.lazy(() => z.optional(address('The owner, who can always read what they publish.'))),
  people: z.lazy(() => z._default(z.array(person), () => [])),
  grades: z.lazy(() => named('Named sets of viewers.', z.array(z.string()))),
  publish: z.lazy(() =>
    section({
      to: texts('Where documents go unless --to says otherwise.', ['wiki']),
      targets: named('Places to publish to, besides the built-in wiki.', target),
    }),
  ),
  wiki: z.lazy(() =>
    section({
      url: z._default(text('The address at which people reach the built-in wiki.'), 'http://127.0.0.1:4180'),
      oidc: z.optional(
        z.strictObject({
          // Both are optional so that `config set` can give them one at a time.
          issuer: optionalText("The OpenID Connect provider's address: https, unless it is on this machine."),
          client_id: optionalText('The client id. OpenID Connect is on once this and the issuer are set.'),
          client_secret: optionalText('The client secret. Write ${NAME} and keep the value in .env.'),
        }),
      ),
    }),
  ),
  rooms: z.lazy(() => named('Places to send to, besides the built-in outbox.', room)),
  send: z.lazy(() =>
    section({
      window_hours: z._default(amount('For this long the same text counts as already sent.', 0, 876_000), 12),
      timeout_seconds: z._default(amount('How long to wait for a reply.', 0.01, 3600), 30),
      max_wait_seconds: z._default(amount('How long to wait out a rate limit or another run.', 0, 86_400), 60),
    }),
  ),
  backup: z.lazy(() => section({ repos: z._default(z.array(repository), () => []) })),
  ledger: z.lazy(() =>
    section({ url: z.optional(z.string()).check(z.describe('A PostgreSQL address, to share the ledger.')) }),
  ),
  deck: z.lazy(() =>
    section({
      min_font: z.optional(amount('The smallest type on a slide, in points.', 1, 96)),
      theme: z.optional(z.enum(['light', 'dark', 'projector'])),
      colours: named('Six hex digits for each colour to change, such as accent.', z.string()),
      fonts: section({
        heading: optionalText('The font of titles.'),
        body: optionalText('The font of other text.'),
        code: optionalText('The font of code.'),
        east_asian: optionalText('The font of Korean, Japanese and Chinese.'),
      }),
      logo: optionalText("An image for every slide, from the settings file's folder."),
      footer: optionalText('One line at the foot of each content slide.'),
    }),
  ),
  guards: z.lazy(() =>
    section({
      off: texts('Guards to switch off.'),
      deployer: optionalText('The agent that may deploy.'),
      developer: optionalText('The agent that large-write suggests for long pieces of code.'),
      google_tool: optionalText(
        'A Google command-line tool. With it, raw-google-api also covers reads, mail and MCP tools.',
      ),
      own_hosts: texts('Hosts exempt from request-loop and the throttle.'),
      public_services: texts('Services that tunnel-down also covers.'),
      custom: customGuards,
    }),
  ),
  throttle: z.lazy(() =>
    section({
      interval_seconds: z._default(amount('The least time between two requests to one host.', 0.01, 3600), 1),
      stop_minutes: z._default(amount('How long a host stays stopped under init --throttle.', 0.001, 1440), 10),
    }),
  ),
  deliver: z.lazy(() =>
    section({
      files: texts('Kinds of file, such as pptx or pdf, that the person expects to be handed and not just pointed to.'),
      tools: texts("The agent's tools, or words in a shell command, that hand a file over."),
    }),
  ),
  memory,
  context,
  images,
  auto,
});

export type SettingsValues = z.output<typeof settingsSchema>;
export type PersonSettings = z.output<typeof person>;
