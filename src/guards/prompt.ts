import type { GuardSettings, PromptFacts } from './guard.js';

/** A longer prompt is mostly pasted material, and the person's own words stand at its ends. */
const END_LENGTH = 10_000;

const ENGLISH_ORDER =
  /(?:^|\b(?:please|just|and|then|now|to|can|may|should|ok|okay|yes|so|you) )(?:(?:re)?deploy\b(?: [\w./-]+){0,5}? (?:directly|yourself|without the deployer)\b(?! (?:is|was|fail|broke|cause))|directly deploy\b)/;
const ENGLISH_DOUBT =
  /n['’]t\b|\b(?:not|never|dont|cannot|no (?:need|one)|nobody|avoid|stop|forbidden|why|how|whether|if|unless|before|instead of|rather than|tried|used to|said|says)\b|^(?:did|do|does|is|are|should|can|could|would|will|what|who|when)\b/;
const KOREAN_ORDER =
  /(?:직접|바로|(?:네|니|너)가) ?(?:\S+ ){0,3}?재?(?:배포|디플로이|deploy)(?:를|도|까지|까지도|는)? ?(?:좀 )?(?:진행 ?)?(?:해(?:라|요|봐|도 ?(?:돼|된다|됩니다|좋|괜찮)|\s?(?:줘|주세요|주십시오|주라)|$|[ ,])|하(?:자|세요|십시오|라(?!고)|고(?= ))|부탁|$)|배포(?:는|를|도|까지)? (?:(?:네|니|너)가 (?:직접 )?|직접 )(?:진행 ?)?(?:해(?:라|요|도 ?돼|\s?(?:줘|주세요)|$)|하세요)/;
const KOREAN_DOUBT =
  /지 ?(?:는 |도 )?(?:마|말|않)|말고|안 ?(?:돼|되|된|됩|됨)|금지|왜|어떻게|(?:되|하|할|했|있)(?:나요|는지|까요?|니|냐)(?: |$)|(?:에게|한테)/;
const ENGLISH_REFUSAL = /(?:n['’]t|\b(?:not|never|dont|except|instead of|rather than))\b(?: \S+){0,5} #?$/;
const KOREAN_REFUSAL = /^\S{0,4}(?: ?(?:방|채널)\S{0,3})? ?(?:말고|빼고|제외|아니|아닌|(?:\S+ )?\S+지 ?(?:마|말))/;
const PARTICLES =
  /^(?:방|채널)?(?:에다가?|에서|에게|에|으로|로|한테|이랑|랑|하고|과|와|은|는|이|가|을|를)?(?:도|만|는)?(?![\w가-힣-]|[./]\w)/;

export function readPrompt(prompt: string, settings: GuardSettings): PromptFacts {
  const ends = prompt.length > 2 * END_LENGTH ? `${prompt.slice(0, END_LENGTH)}\n${prompt.slice(-END_LENGTH)}` : prompt;
  // Code blocks and quoted lines are someone else's words.
  const text = plain(ends).replace(/```[\s\S]*?```|^>.*/gm, '');
  const rooms = settings.rooms.filter(({ name, aliases, categories }) =>
    [name, ...aliases, ...categories].some((word) => isNamed(text, plain(word))),
  );
  return { deployDirectly: allowsDeploy(text), rooms: rooms.map(({ name }) => name) };
}

function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\S\n]+/g, ' ');
}

function allowsDeploy(text: string): boolean {
  if (!['deploy', '배포', '디플로이'].some((word) => text.includes(word))) return false;
  const sentences = text.replace(/"[^"\n]*"|“[^”\n]{0,200}”/g, '').split(/(?<=[.!?;])\s|\n/);
  return sentences.some((sentence) => {
    // "Can you deploy it yourself?" is an order, politely put.
    const request = /^\s*(?:can|could|would|will) you (.*?)\??\s*$/.exec(sentence)?.[1] ?? sentence.trim();
    if (request.endsWith('?') || request.length > 1000) return false;
    const words = request.replace(/[.!;~]+$/, '');
    if (KOREAN_ORDER.test(words)) return !KOREAN_DOUBT.test(words.replace(/^.*(?:말고|없이),? /, ''));
    return (
      words.split(/, | but | [-–—] /).some((clause) => ENGLISH_ORDER.test(clause) && !ENGLISH_DOUBT.test(clause)) &&
      !/^(?:never|do not|don['’]?t)(?:,| ever)/.test(words)
    );
  });
}

/** Whether the word stands by itself, or with Korean particles, and not as the place to avoid. */
function isNamed(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + word.length)) {
    const before = text.slice(Math.max(0, at - 60), at);
    const after = text.slice(at + word.length, at + word.length + 40);
    if (/[\w가-힣/-]$/.test(before) || !PARTICLES.test(after)) continue;
    const clause = before.split(/[,.;!?\n]| but /).at(-1) ?? '';
    if (!ENGLISH_REFUSAL.test(clause) && !KOREAN_REFUSAL.test(after)) return true;
  }
  return false;
}
