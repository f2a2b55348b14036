import type { Agent } from 'node:http';
import { Problem, type Run } from '../../core/index.js';
import {
  type HttpReply,
  type HttpRequest,
  mayHaveApplied,
  NoReply,
  patiently,
  request,
  requireEncryption,
} from '../../system/index.js';

export const RUN_AGAIN = 'Run the command again: it looks first, and does only what is missing.';

interface Line {
  timeoutMs: number;
  /** For rate limits, over one call. */
  maxWaitMs: number;
  /** Only for a call that can be made twice, since a kept connection may have gone stale. */
  agent: Agent;
}

/** A wiki that takes a user and a password with each call. */
interface Service {
  name: string;
  runbook: string;
  base: URL;
  /** The setting that gave `base`. */
  setting: string;
  user: string;
  password: string;
}

interface Call extends Omit<HttpRequest, 'timeoutMs' | 'agent'> {
  /** Not to be made again after a lost reply. */
  once?: boolean;
  /** Made without the credentials. */
  asNobody?: boolean;
  isLimit?(reply: HttpReply): boolean;
}

/** Gives the service's own answer, a refusal too. No answer, or a 5xx, is a `Problem`. */
export type Send = (call: Call) => Promise<HttpReply>;

/** The limits for calls to an address that is given credentials, and connections that last until the run ends. */
export async function lineTo(run: Run, base: URL, setting: string): Promise<Line> {
  requireEncryption(base, setting);
  const { timeout_seconds, max_wait_seconds } = (await run.settings()).send;
  const client = base.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const agent = new client.Agent({ keepAlive: true, maxFreeSockets: 16 });
  run.onEnd(() => agent.destroy());
  return { timeoutMs: timeout_seconds * 1000, maxWaitMs: max_wait_seconds * 1000, agent };
}

export async function senderTo(run: Run, service: Service): Promise<Send> {
  const { timeoutMs, maxWaitMs, agent } = await lineTo(run, service.base, service.setting);
  const credentials = Buffer.from(`${service.user}:${service.password}`).toString('base64');
  run.secrets.add(credentials);
  const silence = { calls: 0 };

  return async ({ once, asNobody, isLimit, ...call }) => {
    const headers = { ...call.headers, ...(!asNobody && { Authorization: `Basic ${credentials}` }) };
    const reply = await patiently(() => request({ ...call, headers, timeoutMs, agent: once ? undefined : agent }), {
      maxWaitMs,
      repeatable: !once,
      isLimit,
      silence,
    }).catch((error) => {
      if (!(error instanceof NoReply)) throw error;
      throw error.connected ? noAnswer(service, error.message) : unreachable(service, error.message);
    });
    if (mayHaveApplied(reply)) throw noAnswer(service, `HTTP ${reply.status}`);
    return reply;
  };
}

/** Whether a step may have taken effect although it did not succeed. */
export function isUnsettled(error: unknown): boolean {
  return error instanceof Problem && error.details.status === 'unknown';
}

function noAnswer({ name }: Service, reason: string): Problem {
  return new Problem({ status: 'unknown', message: `${name} gave no usable answer (${reason}).`, next: RUN_AGAIN });
}

function unreachable({ name, setting, runbook }: Service, reason: string): Problem {
  const next = `Check the network and ${setting}, then run it again.`;
  return new Problem({ status: 'failed', message: `${name} could not be reached (${reason}).`, next, runbook });
}
