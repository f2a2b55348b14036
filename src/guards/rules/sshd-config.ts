import type { Guard } from '../guard.js';

const SSHD_CONFIG = /^(?:\/private)?\/etc\/ssh\/(?:\.\/)?sshd_config(?:$|\.d(?:\/|$))/;

export const sshdConfig: Guard = {
  name: 'sshd-config',
  accident: "A limit written into sshd_config is believed to hold, while a VPN's own SSH server never reads that file.",
  effect: 'warn',
  overridable: true,
  switchable: true,
  check({ tool, commands }, { cwd }) {
    const paths =
      tool.kind === 'write'
        ? tool.files.map(({ path }) => path)
        : commands.flatMap(({ writes, directory = cwd }) =>
            writes.map((file) => (file.startsWith('/') ? file : `${directory.replace(/\/$/, '')}/${file}`)),
          );
    return paths.some((path) => SSHD_CONFIG.test(path))
      ? "This changes the SSH server's settings. A VPN's own SSH, such as Tailscale SSH, does not read them, so only a real login as the account shows that a limit holds. A mistake can lock everyone out; this checks the file before a reload: sudo sshd -t"
      : undefined;
  },
};
