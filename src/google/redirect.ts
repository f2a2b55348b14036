import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Run } from '../core/index.js';

/** What the browser brings back from the consent page. */
export type Answer = { code: string } | { error: string };

interface Redirect {
  uri: string;
  /** The first answer that belongs to this sign-in. */
  answer: Promise<Answer>;
  /** Takes an address that was pasted, and says whether it belongs to this sign-in. */
  offer(address: string): boolean;
}

const RECEIVED =
  'waybill has the answer. The result is in the terminal.\nwaybill이 응답을 받았습니다. 결과는 터미널에서 확인하세요.\n';
const STRAY = 'This is not the sign-in that waybill is waiting for.\nwaybill이 기다리는 로그인이 아닙니다.\n';

/** Listens on a free loopback port until the run ends. A request without this `state` changes nothing. */
export async function awaitRedirect(run: Run, state: string): Promise<Redirect> {
  let settle: (answer: Answer) => void;
  const answer = new Promise<Answer>((resolve) => {
    settle = resolve;
  });
  function offer(address: string): boolean {
    const found = answerIn(address, state);
    if (found) settle(found);
    return found !== undefined;
  }
  const server = createServer((request, response) => {
    const ours = offer(request.url ?? '');
    response.writeHead(ours ? 200 : 400, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' });
    response.end(ours ? RECEIVED : STRAY);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  run.onEnd(() => server.close().closeAllConnections());
  return { uri: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, answer, offer };
}

/** Only the query counts, so quotes around a pasted address or a scheme that the browser hid do no harm. */
function answerIn(address: string, state: string): Answer | undefined {
  const query = new URLSearchParams(/\?([^\s#"'<>]*)/.exec(address)?.[1]);
  if (query.get('state') !== state) return undefined;
  const [code, error] = [query.get('code'), query.get('error')];
  if (error) return { error };
  return code ? { code } : undefined;
}
