import { unescape as percentDecoded } from 'node:querystring';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { invalid, type Run } from '../../core/index.js';
import { isLoopback } from '../../system/index.js';
import { NotSent, type Provider, RateLimited } from '../provider.js';
import { type Mail, mailingOf } from './mail.js';
import { composeWhole } from './whole.js';

interface Server {
  options: SMTPConnection.Options;
  login?: { user: string; pass: string };
}

const USUAL_PORTS = [25, 465, 587];
/** The time-out holds for each answer, and this many of them for the whole conversation. */
const PATIENCE = 6;
const LONGEST_REASON = 200;

export const smtp: Provider<'smtp'> = (settings, name, run) => {
  const server = serverAt(run, settings.url, `rooms.${name}.url`);
  const mailing = mailingOf(settings, name);
  const { host, port } = server.options;
  const brief = (said: string): string =>
    run.secrets
      .text(said)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .slice(0, LONGEST_REASON);
  return {
    address: `${host}:${USUAL_PORTS.includes(Number(port)) ? '' : port} ${mailing.audience}`,
    // The server states its own size limit. A Message-ID that is repeated arrives twice.
    can: { attach: Number.POSITIVE_INFINITY, resendWithinMs: 0 },
    compose: (message) => composeWhole(message, 'html'),
    async post(post) {
      const mail = await mailing.write(post);
      const { accepted, rejectedErrors = [] } = await converse(server, mail, post.timeoutMs, brief);
      const refusals = rejectedErrors.map(({ recipient, response }) => `${recipient} (${brief(response ?? '')})`);
      const shortfall = `the server took it for ${accepted.join(', ')}, and refused ${refusals.join(', ')}`;
      return { id: mail.id, shortfall: refusals.length > 0 ? shortfall : undefined };
    },
  };
};

function serverAt(run: Run, address: string, setting: string): Server {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.pathname.length > 1 || url.search || url.hash)
    throw invalid(
      `${setting} is not of the form smtp://USER:PASSWORD@HOST:PORT, or the same with smtps.`,
      'Correct it. It takes no options, and a / ? # or % in the password is written %2F %3F %23 or %25.',
    );
  const [user, pass] = [percentDecoded(url.username), percentDecoded(url.password)];
  for (const secret of [pass, `\0${user}\0${pass}`]) run.secrets.add(Buffer.from(secret).toString('base64'));
  run.secrets.add(pass);
  const login = user || pass ? { user, pass } : undefined;
  const host = url.hostname.toLowerCase().replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'smtps:' || url.port === '465';
  const port = Number(url.port) || (secure ? 465 : 587);
  // A relay on this machine seldom has a certificate that anyone vouches for, and needs none.
  const protection = isLoopback(host) ? { tls: { rejectUnauthorized: false } } : { requireTLS: login !== undefined };
  return { login, options: { host, port, secure, ...protection } };
}

/** Goes step by step, since a line cut while signing in and one cut after the message give the same error. */
function converse(
  { options, login }: Server,
  { envelope, bytes }: Mail,
  timeoutMs: number,
  brief: (said: string) => string,
): Promise<SMTPConnection.SentMessageInfo> {
  const limits = { connectionTimeout: timeoutMs, greetingTimeout: timeoutMs, socketTimeout: timeoutMs };
  const connection = new SMTPConnection({ ...options, ...limits, socketCloseTimeout: 0 });
  let timer: NodeJS.Timeout;
  return new Promise<SMTPConnection.SentMessageInfo>((resolve, reject) => {
    let begun = false;
    function fail({ message, code, command, responseCode = 0 }: SMTPConnection.SMTPError): void {
      const refused = code === 'EENVELOPE' || code === 'EMESSAGE';
      const reason = brief(message);
      if (begun && !(refused && (responseCode >= 400 || command !== 'DATA'))) reject(new Error(reason));
      else if (responseCode >= 400 && responseCode < 500 && code !== 'ETLS')
        reject(Object.assign(new RateLimited(undefined), { message: `it asks to try later (${reason})` }));
      else reject(new NotSent(code === 'ETLS' ? `no encrypted connection was made (${reason})` : reason));
    }
    function send(): void {
      begun = true;
      connection.send({ ...envelope, size: bytes.length }, bytes, (error, info) => {
        if (error) return fail(error);
        connection.quit();
        resolve(info);
      });
    }
    timer = setTimeout(
      () => fail(new Error(`not finished in ${(timeoutMs * PATIENCE) / 1000} s`)),
      timeoutMs * PATIENCE,
    );
    connection.on('error', fail).connect((error) => {
      if (error) fail(error);
      else if (login) connection.login({ ...login }, (refusal) => (refusal ? fail(refusal) : send()));
      else send();
    });
  }).finally(() => {
    clearTimeout(timer);
    connection.close();
  });
}
