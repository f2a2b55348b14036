import type { Passage } from '../passages.js';
import { type Meaning, named, nounsAt, type Take, wordSet } from './fact.js';

const COMMON_SURNAMES = '김이박최정강조윤장임오서신권황송류홍문손배백허곽';
const SURNAMES = `${COMMON_SURNAMES}한안전고양유남심노하성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용`;
/** Syllables that are common in given names, which tell 정수진 대표 from 정부측 대표. */
const GIVEN =
  '가강건경광구국권규균근기길나남다대덕도동두라란람래련렬록롬리린림만명모무문미민배범별병보복봉비빈빛상새서석선설섭성세소솔송수숙순슬승시식신아안애양언엽연열영예오옥완용우욱운웅원유윤율은을음의이익인일자재정제조종주준중지진찬창채천철초춘충치태택하한해햇향헌혁현형혜호홍화환회효훈휘흥희늘';
/** Ordinary words, and nouns with a particle, that are spelled like a name. */
const LOOKS_LIKE_NAME =
  /[의이을한]$|(?<![재다해수혜])인$|(?<![영순미숙명경])자$|(?<![지다가하소예채서시나수혜영정재고])은$|^.(?:회사|기술|경영|주주)$|^(?:강조|임대|박[수사자][가도만])/;
const TITLES = wordSet(
  '님 씨 대표 사장 부사장 회장 이사 상무 전무 본부장 센터장 실장 부장 차장 과장 팀장 파트장 대리 주임 사원 매니저 책임 선임 수석 연구원 교수 박사 선생 원장 소장 국장 장관 차관 의원 기자 작가 감독 변호사 간호사 주무관 사무관 위원장 총장 대통령',
);
const BODY =
  /..(?:학교|병원|은행|전자|증권|물산|건설|화학|제약|항공|통신|산업|상사|물류|식품|테크|재단|협회|학회|공사|공단|연구[소원]|기술원|진흥원|위원회|회의소|일보|신문|도서관|박물관|미술관|공항|[시구]청|법원|(?:통신|안전|복지|노동|교통|재정|기업|관광|자원)부)$/;
const PUBLIC = /^(?:한국|대한|[국시도구]립|중앙|전국)../;
/** These endings are too common to tell a name without that start. */
const PUBLIC_BODY = new RegExp(`${PUBLIC.source}.*(?:[원관회단소청처]|센터|연맹|조합|극장)$`);
const GENERIC =
  /^(?:종합|대형|시중|중앙|인터넷|국내|해외|지역|동네|보수|확장|선임|책임|수석|운영|관련|무선|유선|정보|데이터|네트워크|주요|첨단|가공|국제|대학|초등|고등)...?$/;
const STATION = /^..(?<![지영내번구전용무대검방통권수해병현배주악])역$/;
const DISTRICT = /^...?(?<![연요복도가입출기지친활이자행변작공감])[시군구동]$/;
const KNOWN = wordSet(
  '서울 부산 대구 인천 광주 대전 울산 세종 제주 제주도 경기도 강원 강원도 충북 충남 전북 전남 경북 경남 충청북도 충청남도 전라북도 전라남도 경상북도 경상남도 수원 성남 판교 용인 청주 천안 창원 포항 춘천 강릉 여수 김포 평택 강남 여의도 미국 중국 일본 영국 독일 프랑스 베트남 대만 캐나다 호주 싱가포르 러시아 유럽 도쿄 뉴욕 런던 베이징 국세청 관세청 특허청 통계청 경찰청 기상청 조달청 교육부 환경부 국방부 외교부 법무부 네이버 카카오 삼성 쿠팡 구글 애플 아마존 마이크로소프트',
);
/** These two spare most words the search for their particles. */
const KNOWN_STARTS = new Set([...KNOWN].map((name) => name.slice(0, 2)));
const HOLDS_BODY = new RegExp(BODY.source.slice(0, -1));
const ROLL = /(?:참석|담당|작성|발표|검토|승인|문의)자?\s?:/;

/** Words are looked up one by one: a pattern with these lists in it takes longer to compile than the whole check. */
export function takeKoreanNames(take: Take, { text, column = '' }: Passage): void {
  const isRoll = ROLL.test(text) || /담당|이름|성명|작성자|발표자/.test(column);
  let placeEnd = -2;
  take(/[가-힣]+/g, ({ 0: word, index, input }) => {
    const person = SURNAMES.includes(word.charAt(0)) ? personAt(input, index, word, isRoll) : undefined;
    if (person) return person;
    const isCompany = input.endsWith('(주)', index) || input.endsWith('주식회사 ', index);
    const mayBePlace = KNOWN_STARTS.has(word.slice(0, 2)) || index === placeEnd + 1 || word[2] === '역';
    if (!mayBePlace && !isCompany && !HOLDS_BODY.test(word) && !PUBLIC.test(word)) return undefined;
    const nouns = nounsAt(input, index);
    const place = nouns.find((noun) => KNOWN.has(withoutRank(noun)) || (index === placeEnd + 1 && DISTRICT.test(noun)));
    if (place) {
      placeEnd = index + place.length;
      return {
        ...named(KNOWN.has(withoutRank(place)) ? withoutRank(place) : place.slice(0, -1)),
        length: place.length,
      };
    }
    const body = nouns.find(
      (noun) =>
        (isCompany && noun.length > 1) ||
        STATION.test(noun) ||
        (BODY.test(noun) && !GENERIC.test(noun)) ||
        PUBLIC_BODY.test(noun),
    );
    return body ? { ...named(body.replace(/대학교$/, '대')), length: body.length } : undefined;
  });
}

function withoutRank(place: string): string {
  return place.length > 2 ? place.replace(/(?:특별(?:자치)?|광역)?[시구]$|특별자치도$/, '') : place;
}

function personAt(text: string, index: number, word: string, isRoll: boolean): Meaning | undefined {
  const [surname = '', first = ' ', second = ' '] = word;
  const name = word.slice(0, 3);
  if (GIVEN.includes(first) && GIVEN.includes(second) && !LOOKS_LIKE_NAME.test(name)) {
    const title = titleAt(text, index + 3);
    if (title) return { ...named(name), implies: [`${surname} ${title.trim()}`], length: 3 + title.length };
    const isListed = isRoll && /^(?:\s?[,·(\n]|$)/.test(text.slice(index + 3, index + 5));
    if (isListed || ('김박'.includes(surname) && nounsAt(text, index).includes(name)))
      return { ...named(name), length: 3 };
  }
  const title = COMMON_SURNAMES.includes(surname) && titleAt(text, index + 1);
  // 이 is also "this", and 정회장 is rarer than 정사원.
  const isSure =
    title && (title.startsWith(' ') ? surname !== '이' || /장|대리|교수/.test(title) : '김박최'.includes(surname));
  return isSure ? { kind: 'name', key: `${surname} ${title.trim()}`, length: 1 + title.length } : undefined;
}

/** With the space before it, if there is one. */
function titleAt(text: string, index: number): string | undefined {
  const gap = /\s/.test(text.charAt(index)) ? ' ' : '';
  const nouns = nounsAt(text, index + gap.length).map((noun) => (noun.length > 1 ? noun.replace(/님$/, '') : noun));
  const title = nouns.find((noun) => TITLES.has(noun));
  return title && gap + title;
}
