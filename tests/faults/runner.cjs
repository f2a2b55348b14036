// Runs the built command again and again in one process, since a sweep would spend most of its time starting Node.
const { once } = require('node:events');

const bin = process.argv[2];
let output;
for (const stream of ['stdout', 'stderr']) {
  process[stream].write = (text) => {
    output[stream] += text;
    // A server has said where it listens.
    if (process.argv[3] === 'serve') setImmediate(() => process.emit('SIGTERM'));
    return true;
  };
}

process.on('message', async ({ args, env }) => {
  output = { stdout: '', stderr: '' };
  process.env = env;
  process.argv = [process.execPath, bin, ...args];
  process.exitCode = 0;
  process.stdout.removeAllListeners('error');
  process.channel.unref();
  delete require.cache[bin];
  require(bin);
  await once(process, 'beforeExit');
  process.channel.ref();
  process.send({ code: process.exitCode, ...output });
});
