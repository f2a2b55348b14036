/** Particles and endings. The longest that fits is taken off. */
const ENDINGS = `이 가 은 는 을 를 에 의 도 만 로 와 과 랑 요 야 엔 들 님 께 에서 에게 한테 으로 이랑 까지 부터 보다 처럼 마다 밖에 에는
 에도 에만 에선 로는 로도 로만 와는 과는 만은 이나 이든 이라 라고 라는 라서 이란 이야 이지 이고 이다 이면 인데 인지 인가 였지
 예요 에요 들이 들은 들을 들의 들도 님이 님은 님께 에서는 에서도 에서만 에서의 으로는 으로도 으로만 에게는 한테는 한테서 까지는
 까지야 부터는 이라고 이라는 이라서 이에요 이었지 입니다 인가요 인데요 였더라 이었더라 였나 였어 였는데 이었어 적인 적으로 한 할 함
 해 된 될 됨 돼 에다 에다가 이랑은 하고 짜리 어치 쯤 씩 끼리 만큼 조차 마저 라도 이라도 라면 이라면 라면서 이라면서 라는데
 이라는데 들한테 들에게 님한테 님이랑 분께 분들 께서 이죠 이던가 일까 일까요 이래 이네 이네요 이거든 이잖아 는데 은데 는지
 는다 으면 려고 려면 으려고 으려면 니까 어서 아서 어요 아요 어야 아야 나요 네요 세요 까요 더라 더니 다고 다는 다가 지만 면서 거나
 도록 는데요 습니다 어줘 아줘 줘 다 고 면 지 게 어 아 네 려는데 으려는데 려니까 으니까 던 던데 거든 거든요 잖아 죠 대요 다는데
 다면 냐고 라니까 을까 을까요 어도 아도 줄래 주세요 어주세요 아주세요 달래 달라는데 는지요 고요`;

/**
 * 하다, 되다 or the like after a noun, in any form: the rest of the word is made of the syllables of endings.
 * Its first syllable also ends many a noun (기한, 통합, 침해), so what comes next must be more than a particle.
 */
const LIGHT_VERB =
  /^(..+?)(?:[하했되돼됐될된]|해(?![는가시지고])|[합됩](?=[니시])|한(?=[다데대지가거건])|할(?=[까게래지거걸건])|시[키켜켰킨킬]|드[리려렸릴])[는데다고요지어아서면니까나려야도게기던더라네세시셨신실줘주죠잖겠었으습대래든거걸건긴길음을은만며자봐보볼본달냐가놓놔둬두둔준줄줬버록]+$/;

/** Words of grammar and of asking, whole or without their ending. */
const EMPTY = `이 그 저 것 거 건 걸 게 수 때 등 및 또 더 좀 잘 안 못 왜 뭐 뭘 몇 다 한 할 해 하 되 돼 된 될 있 없 않 같 싶 줘 줄 주 봐 보 나 내 너
 네 제 난 중 후 전 데 적 번 개 건데 거야 거지 거예요 건가 건지 이거 그거 저거 이게 그게 이건 그건 이걸 그걸 이런 그런 저런 여기 거기 우리 저희 어떻게 어떡해
 어떤 어느 어디 언제 누구 누가 무슨 무엇 뭐야 뭐지 뭐였지 뭐였더라 뭔가 뭔지 얼마 얼마나 그리고 그런데 근데 그래서 그럼 그러면 그냥 하지만 혹시
 지금 이제 다시 자꾸 계속 너무 많이 정말 진짜 아직 이미 일단 먼저 제발 갑자기 알려 알려줘 알려주세요 알려줄래 부탁 주세요 해줘 해주세요 봐줘 고마워
 고맙습니다 감사합니다 안녕 안녕하세요 좋아 응 아니 맞아 맞나 대해 대한 위해 위한 관련 경우 때문 정도 방법 같이 같은 있는 없는 하는 되는 해야 하면 되나 되지 했지 했더라
 하나 한다 된다 합니다 됩니다 했어 했는데 하는데 되는데 해서 해도 해요 돼요 할까 될까 한번 지난번 저번 예전 이번 오늘 어제
 그래 그렇게 이렇게 저렇게 그거야 말고 걸로 하자 방금 아까 대체 도대체 아니야 아니요 됐어 좋네 좋아요 수고 오케이 알겠어 그대로 왜냐하면`;

const PLAIN = ` 설명 확인 진행 정리 추가 수정 작성 시작 처리 사용 문제 내용 부분 생각 차이 예시 다음 번째 하나 두 세 바로 전부 모두 전체 다른 새 새로
 만들 들어 나와 나왔 나오 나서 넣 써 쓰 써줘 가 와 말 필요 가능 이유 간단 자세히 짧 빨리 조금 내일 요즘 나중 대신 마지막 처음 코드 파일 함수 추천 요약
 사람 얘기 이야기 말씀 느낌 상황 상태 부탁 질문 대답 기억 걱정 정신 분위기 모양 자기 본인 서로 다들 누군가 어딘가 모든 여러 각각 하나만 둘 셋 가지 군데
 쪽 곳 자리 옆 앞 뒤 위 밑 안에 밖 속 사이 동안 이상 이하 정도 아침 오후 오전 저녁 밤 하루 이틀 며칠 올해 작년 내년 지난 지난주 지난달 다음주 다음달 이번주 이번달
 모레 아까 잠깐 잠시 금방 곧 벌써 원래 항상 늘 가끔 매번 자주 요새 최근 당장 결국 드디어 역시 아마 아무 아무튼 어쨌든 어차피 그나저나 분명히 확실히 정확히
 제대로 그대로 따로 미리 직접 같이 함께 거의 약간 살짝 엄청 완전 완전히 되게 훨씬 제일 가장 특히 유독 전혀 별로 꼭 싹 딱 막 쭉 죄다 대충 얼른 급히 천천히 이것저것
 좋 좋은 좋겠 괜찮 어렵 어려워 쉽 쉬운 힘들 힘든 많 많은 적은 크 작 작은 길 긴 이상한 비슷 똑같 중요 궁금 모르 몰라 알 알아 아는 맞 맞는 보여 보이 찾 찾아 물어
 받 받아 받은 보내 오 온 간 갈 올 쓰는 쓸 쓴 만든 만들어 넣어 두 둔 놓 나가 나온 나갈 들어가 들어오 들어와 들어왔 생겨 생기 잡 잡아 바꿔 바꾸 고쳐 돌려 해결 준비
 변수 이름 클래스 메서드 배열 주석 문자열 예제 구현 리팩터링 리팩토링 `;

/** They read as an empty word with an ending. */
const NOUNS = ['제한', '이해', '저해', '중요', '수요', '개요', '주요', '해지', '한도', '해고'];

const LONGEST_ENDING = 5;
const FIRST_SYLLABLE = 0xac00;
const FINALS = 28;
/** ㅆ, which marks a tense. */
const TENSE_FINAL = 20;
const SYLLABLES_PER_CONSONANT = 588;
let sets: { endings: Set<string>; empty: Set<string> } | undefined;

/** A word without its particle or ending. Nothing for a word that says nothing of a subject. */
export function koreanStem(word: string): string | undefined {
  sets ??= { endings: new Set(ENDINGS.split(/\s+/)), empty: new Set(EMPTY.split(/\s+/)) };
  if (NOUNS.includes(word)) return word;
  // A particle or a form of 하다 stands alone after a Latin word or a number.
  const isLightVerb = LIGHT_VERB.exec(`--${word}`)?.[1] === '--';
  if (sets.empty.has(word) || sets.endings.has(word) || isLightVerb) return undefined;
  let length = Math.min(LONGEST_ENDING, word.length - 1);
  while (length > 0 && !sets.endings.has(word.slice(-length))) length--;
  const stem = LIGHT_VERB.exec(word)?.[1] ?? beforeTense(word.slice(0, word.length - length));
  const mayBeNoun = word.length === 2 && mayEndNoun(word.charAt(1)) && !'있없않같싶하되'.includes(stem);
  if (sets.empty.has(stem)) return mayBeNoun ? word : undefined;
  return stem;
}

/** Whatever follows the mark of a tense is an ending. The 렸 of 올렸 holds the end of the stem too. */
function beforeTense(word: string): string {
  for (let at = 0; at < word.length; at++) {
    if ((word.charCodeAt(at) - FIRST_SYLLABLE) % FINALS !== TENSE_FINAL) continue;
    return word.slice(0, at > 0 && '었았였겠'.includes(word.charAt(at)) ? at : at + 1);
  }
  return word;
}

/** The 고 of 보고 and the 의 of 주의 only look like endings. */
export function mayEndNoun(ending: string): boolean {
  return ending.length === 1 && '고의가도과지면'.includes(ending);
}

/** The first syllable and the consonant after it: what 느리다, 느려서, 느린 and 느림 have in common. */
export function koreanRoot(word: string): string {
  return `${word.charAt(0)}~${Math.floor((word.charCodeAt(1) - FIRST_SYLLABLE) / SYLLABLES_PER_CONSONANT)}`;
}

export function isPlainKorean(word: string): boolean {
  return PLAIN.includes(` ${word} `) || PLAIN.includes(` ${word}\n`);
}
