// The cases that the rules were tuned on. Each is a template for random.mjs.
const UUID = '<h8>-<h4>-4<h3>-a<h3>-<h12>';
const pem = (label, body) => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----`;
const lines = (count) => Array(count).fill('<b64>').join('\n');
const words = (text) => text.trim().split(/\s+/);

export const SECRETS = [
  ...words(`
    sk-ant-api03-<u93>AA sk-ant-admin01-<u93>AA sk-ant-oat01-<u95> sk-ant-ort01-<u95> sk-proj-<u74>T3BlbkFJ<u74>
    sk-svcacct-<u74>T3BlbkFJ<u74> sk-<a20>T3BlbkFJ<a20> sk-<h32> sk-or-v1-<h64> gsk_<a52> xai-<a80> pplx-<a48> hf_<L34>
    r8_<a37> lsv2_pt_<h32>_<h10> nvapi-<u64> tvly-dev-<a32> pcsk_<a6>_<a63> fc-<h32> sk_<h48>
    ghp_<a36> gho_<a36> ghu_<a36> ghs_<a36> ghr_<a36> github_pat_<a22>_<a59> glpat-<u20> npm_<a36>
    pypi-AgEIcHlwaS5vcmc<u90> dckr_pat_<u27> AKIA<U16> ASIA<U16> AIza<u35> GOCSPX-<u28> ya29.a0<u140> 1//0<u100>
    <a3>8Q~<u33>a dop_v1_<h64> cfut_<a40><h8> cfat_<a40><h8> vcp_<a56> sbp_<h40> sb_secret_<u31> tskey-auth-<a12>-<a32>
    hvs.<u95> dapi<h32> dp.pt.<a43> xoxb-<d12>-<d13>-<a24> xoxp-<d12>-<d12>-<d13>-<h32> xapp-1-A<U10>-<d13>-<h64>
    https://hooks.slack.com/services/T<U10>/B<U10>/<a24> https://discord.com/api/webhooks/<d19>/<u68>
    M<a25>.G<u5>.<u38> <d10>:AA<u33> ntn_<d11><a35> secret_<a43> lin_api_<a40> figd_<u40> ATATT3<u170>=<U8>
    sk_live_<a99> whsec_<a32> SG.<u22>.<u43> shpat_<h32> sntryu_<h64> glsa_<a32>_<h8> AGE-SECRET-KEY-1<U58>
    eyJhbGciOiJIUzI1NiJ9.eyJ<u80>.<u43>`),
  pem('RSA PRIVATE KEY', `MIIE<b60>\n${lines(24)}`),
  pem('PRIVATE KEY', 'MC4CAQAwBQYDK2VwBCIEI<b43>'),
  pem('EC PRIVATE KEY', 'MHcCAQEEI<b55>\n<b64>\n<b34>=='),
  pem('OPENSSH PRIVATE KEY', `b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW\n${lines(4)}`),
  pem('PGP PRIVATE KEY BLOCK', `Version: GnuPG v2\n\n${lines(12)}\n=<b4>`),
  'postgres://app:<a18>@db.internal:5432/app',
  'redis://:<a24>@cache.internal:6379',
  'amqps://worker:<a8>%40<a6>@mq.internal/jobs',
  'Authorization: Bearer <a40>',
  'Authorization: Basic ZGVwbG95Ok<a22>',
  'Authorization: KakaoAK <h32>',
  'AccountName=files;AccountKey=<b86>==;EndpointSuffix=core.windows.net',
  'aws_secret_access_key = <b40>',
  'DB_PASSWORD=<a7><s1><a6><d1>',
  '"client_secret": "<u32>"',
  `api_key: ${UUID}`,
  'access token: <h40>',
  '비밀번호: <a9><d1><s1>',
  '암호는 <a12><d2>',
  '접속 키: <h32>',
  '토큰 = <a32>',
];

export const HARMLESS = [
  ...words(`
    sk-ant-api03-... sk-ant-api03-your-key-goes-here-and-is-quite-long API_KEY= TOKEN=\${GITHUB_TOKEN} password=changeme
    API_KEY=your-api-key-here postgres://user:password@localhost/app https://ci:\${TOKEN}@git.internal/repo
    AKIAIOSFODNN7EXAMPLE token=process.env.SLACK_BOT_TOKEN password=op://vault/item2/password secret=/run/secrets/db1
    sha512-<b86>== <h40> <h64> ${UUID} https://docs.google.com/document/d/1<u43>/edit data:image/png;base64,<b4000>
    nextPageToken=<u60> pk_live_<a24> task-queue-for-the-nightly-report-2027 http://localhost:5173/@vite/client`),
  `ghp_${'x'.repeat(36)}`,
  `xoxb-${'0'.repeat(12)}-${'0'.repeat(12)}-${'X'.repeat(24)}`,
  'Authorization: Bearer <token>',
  'const token = await readToken(sha256Digest);',
  'password: z.string().min(8)',
  '{ "key": "ctrl+shift+f12", "command": "workbench.action.toggle2" }',
  'password_hash: $2b$12$<a53>',
  'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI<b43> me@laptop',
  pem('CERTIFICATE', lines(12)),
  pem('PUBLIC KEY', lines(6)),
  pem('PRIVATE KEY', '...'),
  'The password is required, and the token expires after 3600 seconds.',
  '비밀번호는 8자 이상이어야 하고, 토큰은 2027-01-31T09:00 에 만료됩니다.',
  'message_id: <h24>',
];
