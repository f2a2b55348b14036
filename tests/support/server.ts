import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** An HTTP server on a free loopback port, for the length of the test. The handler gets the body as a third argument. */
export async function serve(handle) {
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    await handle(request, response, Buffer.concat(chunks));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}
