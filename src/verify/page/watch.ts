import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from 'playwright-core';
import { newTag, type Run } from '../../core/index.js';
import { listenerScript } from './in-page.js';
import { Quotes } from './quotes.js';

const QUIET_MS = 500;
const BUSY_MS = 3000;
const MOST_ERRORS = 50;
const MOST_WARNINGS = 3;

/** Everything that goes wrong in a page, its frames and its pop-ups, from before it loads. */
export class Watch {
  /** By what they are about, since a failed script is heard of twice. */
  readonly errors = new Map<string, string>();
  /** Of the watched selectors, those that matched at some time. */
  readonly seen = new Set<string>();
  /** Why the page that is shown now is an error page. */
  documentFault: string | undefined;
  clicked = false;
  readonly quotes: Quotes;
  readonly #run: Run;
  readonly #name = `waybill${newTag(6)}`;
  readonly #pending = new Set<Request>();
  #lastActive = 0;
  #heardControl = false;
  #warnings = 0;

  constructor(run: Run) {
    this.#run = run;
    this.quotes = new Quotes(run);
  }

  async attach(page: Page, watched: readonly string[]): Promise<void> {
    const context = page.context();
    await context.exposeFunction(this.#name, (kind: string, text: unknown, url: unknown, line: unknown) => {
      if (kind === 'seen') this.seen.add(String(text));
      else if (kind === 'syntax') this.#note(`${text} (${url} line ${line})`, String(text), true);
      else if (kind === 'policy') this.#note(`Content-Security-Policy blocked a script: ${text}`, String(text));
      else this.#note(`${text} did not load, or was refused as a script`, String(text));
    });
    await context.addInitScript(listenerScript(this.#name, watched));
    context.on('weberror', (event) => {
      const { name, message } = event.error();
      const { url, line } = event.location();
      const error = `${name || 'Uncaught'}: ${message}`;
      if (message === this.#name) this.#heardControl = true;
      else this.#note(url ? `${error} (${url} line ${line + 1})` : error, error);
    });
    context.on('request', (request) => this.#pending.add(request));
    context.on('requestfinished', (request) => this.#ended(request));
    context.on('requestfailed', (request) => {
      this.#ended(request);
      const reason = request.failure()?.errorText;
      // Leaving a page gives up what it was still loading, and an error status was judged when it came.
      if (!/ERR_ABORTED|ERR_HTTP_RESPONSE_CODE_FAILURE/.test(reason ?? ''))
        this.#judge(page, request, `did not load: ${reason}`);
    });
    context.on('response', (response) => {
      this.#judge(page, response.request(), response.status() >= 400 ? `answers ${response.status()}` : undefined);
      if (response.status() >= 500 && isOwnCall(page, response.request()))
        this.#note(`${response.url()} answers ${response.status()}`);
    });
    context.on('console', (message) => {
      if (message.type() === 'error' && message.args().length > 0) this.#warn(`The page logged: ${message.text()}`);
    });
    context.on('dialog', (dialog) => {
      // A question that no click of the user's led to is not theirs to have answered yes.
      const accepts = this.clicked;
      this.#warn(`A dialog was ${accepts ? 'accepted' : 'dismissed'}: ${dialog.message()}`);
      (accepts ? dialog.accept(dialog.defaultValue()) : dialog.dismiss()).catch(() => undefined);
    });
    page.on('crash', () => this.#note('The page crashed'));
  }

  /** Waits until the network is quiet: up to the limit for a script, and only briefly for what may be a stream. */
  async settle(limitMs: number): Promise<void> {
    const start = performance.now();
    for (this.#lastActive = start; ; await sleep(25)) {
      const now = performance.now();
      if (this.#pending.size > 0) this.#lastActive = now;
      if (now - this.#lastActive >= QUIET_MS || now - start > (this.scriptOnItsWay() ? limitMs : BUSY_MS)) return;
    }
  }

  scriptOnItsWay(): string | undefined {
    const script = [...this.#pending].find((request) => request.resourceType() === 'script');
    return script && this.quotes.line(script.url());
  }

  /** Throws an error in the page, and says whether it was heard as the page's own would be. */
  async hearsPlantedError(page: Page, limitMs: number): Promise<boolean> {
    await page.evaluate(`dispatchEvent(new Event('${this.#name}'))`);
    for (const end = performance.now() + limitMs; !this.#heardControl && performance.now() < end; ) await sleep(10);
    return this.#heardControl;
  }

  #ended(request: Request): void {
    this.#pending.delete(request);
    this.#lastActive = performance.now();
  }

  #judge(page: Page, request: Request, fault: string | undefined): void {
    const line = fault && `${request.url()} ${fault}`;
    if (line && request.resourceType() === 'script') this.#note(line, request.url());
    if (line && request.resourceType() === 'stylesheet') this.#warn(line);
    if (isTopDocument(page, request)) this.documentFault = line && this.quotes.line(line);
  }

  #note(error: string, about = error, replaces = false): void {
    if (this.errors.has(about) ? !replaces : this.errors.size >= MOST_ERRORS) return;
    this.errors.set(about, `${this.clicked ? 'After the click: ' : ''}${this.quotes.line(error)}`);
  }

  #warn(warning: string): void {
    if (this.#warnings++ < MOST_WARNINGS) this.#run.warn(this.quotes.line(warning));
  }
}

function isTopDocument(page: Page, request: Request): boolean {
  try {
    return request.isNavigationRequest() && request.frame() === page.mainFrame();
  } catch {
    // A pop-up's first request has no frame yet.
    return false;
  }
}

/** A script's call to the page's own server. Another site's, such as an advertiser's, says nothing of this one. */
function isOwnCall(page: Page, request: Request): boolean {
  return /^(?:fetch|xhr)$/.test(request.resourceType()) && new URL(request.url()).origin === new URL(page.url()).origin;
}
