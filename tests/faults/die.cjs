// Kills this process outright, just before its DIE_AT-th change to a file or start of a program.
const fs = require('node:fs');
const processes = require('node:child_process');

let left = Number(process.env.DIE_AT);
const changes = ['writeFileSync', 'renameSync', 'mkdirSync', 'rmSync', 'linkSync'].map((name) => [fs, name]);
for (const [module, name] of [...changes, [processes, 'spawn']]) {
  const real = module[name];
  module[name] = (...args) => (--left === 0 ? process.kill(process.pid, 'SIGKILL') : real(...args));
}
