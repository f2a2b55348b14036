import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFacts } from '../../src/verify/prose/facts/compare.js';
import { readPassages } from '../../src/verify/prose/passages.js';

async function lost(original, revised) {
  return compareFacts(await readPassages(original, 'a'), await readPassages(revised, 'b'), []).lost;
}

const pairs = (table) =>
  table
    .trim()
    .split('\n')
    .map((row) => row.replaceAll('⏎', '\n').split(' ⇒ '));

test.each(
  pairs(`
1,200명이 왔다 ⇒ 1200명은 왔다
3만 원이다 ⇒ 30,000원입니다
1억 2,500만 원 ⇒ 125,000,000원
1.5억 원 ⇒ 1억 5천만 원
삼만 오천 원을 냈다 ⇒ ₩35,000을 냈다
$1.5 million ⇒ 150만 달러
50%가 ⇒ 50퍼센트는
3.50% ⇒ 3.5 %
2%p ⇒ 2퍼센트 포인트
５０％ ⇒ 절반이
2026년 3월 5일에 ⇒ 2026-03-05에
2026-03-05 ⇒ 2026. 3. 5.
2026/3/5 ⇒ March 5, 2026
5 March 2026 ⇒ 2026.03.05
3월 5일(목) ⇒ 3/5 목요일
2026년 3월 5일부터 2026년 3월 7일까지 ⇒ 2026년 3월 5일부터 7일까지
3월 5일~3월 7일 ⇒ 3월 5~7일
오후 2시 30분 ⇒ 14:30
오후 2시 반에 ⇒ 2:30 pm
세 명이 ⇒ 3명은
스물다섯 개 ⇒ 25개
이틀 걸렸다 ⇒ 2일 걸렸다
three days ⇒ 3 days
3~5만 원 ⇒ 3만 원에서 5만 원
10-20명 ⇒ 10명~20명
16GB ⇒ 16 GB
5kg ⇒ 5킬로그램
“곧 고친다”고 했다 ⇒ "곧 고친다"라고 했다
김민수 팀장이 ⇒ 팀장 김민수는
박지은 님께 ⇒ 박지은 씨에게
서울대학교에서 ⇒ 서울대는
서울특별시 강남구에 ⇒ 서울 강남구로
AWS와 GitHub를 ⇒ GitHub과 AWS는
1. 가⏎2. 나⏎3. 다 ⇒ - 다⏎- 가
## 2.1 배경⏎⏎(1) 가⏎② 나 ⇒ ## 3. 배경⏎⏎가, 나
[문서](https://example.com/a) ⇒ https://example.com/a를 보라
| 팀 | 매출(억 원) |⏎|-|-|⏎| 가 | 12 | ⇒ 매출은 12억 원이다
서울 3명, 부산 5명 ⇒ 5명은 부산, 3명은 서울
90분 ⇒ 1시간 30분
1년 6개월 ⇒ 18개월
2시간 ⇒ 120분
6월 말까지 ⇒ 6월말에
https://example.com/__init__/a ⇒ [가](https://example.com/__init__/a)
5% 감소했다 ⇒ 5% 더 줄었다
매출 -5% ⇒ 매출 5% 감소
`),
)('the same fact written another way is no loss: %j, %j', async (one, other) => {
  expect(await lost(one, other)).toEqual([]);
  expect(await lost(other, one)).toEqual([]);
  if (!/^(?:1\. |## )/.test(one)) expect(await lost(one, '없다')).not.toEqual([]);
});

test.each(
  pairs(`
12명 ⇒ 120명
메모리를 35% 덜 쓴다 ⇒ 메모리를 35% 더 쓴다
비용이 35% 감소했다 ⇒ 비용이 35% 더 든다
한국소비자원이 조사했다 ⇒ 한 기관이 조사했다
국립중앙과학관으로 간다 ⇒ 과학관으로 간다
12 ⇒ 3.12
12명 ⇒ 12개
3만 원 ⇒ 3만 달러
3억 원 ⇒ 3만 원
5% ⇒ 5%p
16GB ⇒ 16MB
100 MB/s ⇒ 100 MB
3상자 ⇒ 3봉지
-5% ⇒ 5%
5% ⇒ −5%
12% 증가했다 ⇒ 12% 감소했다
10명 이상 ⇒ 10명 이하
매출은 10%, 비용은 20% ⇒ 매출은 20%, 비용은 10%
개발 5명, 영업 5명 ⇒ 개발 5명, 영업 6명
2026-03-05 ⇒ 2026-05-03
2026년 3월 5일 ⇒ 3월 5일
6월 말 ⇒ 6월 초
오전 9시 ⇒ 오후 9시
v1.10.2 ⇒ v1.1.2
Python 3.10 ⇒ Python 3.1
12345678901234567890 ⇒ 12345678901234567891
010-1234-5678 ⇒ 010-1234-5679
GPT-4를 ⇒ GPT-4.5를
Java를 ⇒ JavaScript를
The IT team ⇒ The team did it
Alice approved it. ⇒ It was approved.
We met Alice. ⇒ We met Alicia.
김민수가 했다 ⇒ 김민서가 했다
이수진 과장 ⇒ 이 과장
정 대리에게 ⇒ 담당자에게
참석: 이수진, 정우성 ⇒ 참석: 이수진
한빛전자와 ⇒ 협력사와
부산에서 ⇒ 지방에서
https://example.com/a ⇒ https://example.com/ab
[가](a.md#x) ⇒ [가](a.md)
ops@example.com ⇒ dev@example.com
"곧 고친다"고 ⇒ "고치겠다"고
> 곧 고친다. ⇒ 고치겠다고 했다.
12명 ⇒ 여럿 <!-- 12명 -->
---⏎date: 2026-03-05⏎---⏎가 ⇒ 가
`),
)('a changed fact is a loss: %j, %j', async (original, revised) => {
  expect(await lost(original, revised)).not.toEqual([]);
});

test('ordinary words are not taken for facts', async () => {
  const text =
    '이번 대표 선거에 고객님과 선생님이 왔다. 한 번 더 종합병원 지역의 처리내역을 한 가지만 보자. 김치를 박스에 담았다.';
  expect(await lost(`${text}\n\nIt's the users' turn. Results don't vary.`, '없다')).toEqual([]);
});

const seeded = { seed: 9, numRuns: 200 };

test('any number is the same with commas or 만 and 억, and is not its neighbour', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 2e9 }), async (n) => {
      const groups = [
        [Math.floor(n / 1e8), '억'],
        [Math.floor(n / 1e4) % 1e4, '만'],
        [n % 1e4, ''],
      ];
      const korean = groups.flatMap(([value, power]) => (value ? `${value}${power}` : [])).join(' ');
      expect(await lost(`${n.toLocaleString('en')}원`, `${korean}원`)).toEqual([]);
      expect(await lost(`${korean}원`, `${n + 1}원, ${n}0원`)).toHaveLength(1);
    }),
    seeded,
  ));

test('no text loses a fact to itself, and every loss is on one of its lines', () => {
  const pieces =
    '1|20|,|.|-|~|:|%|만|년|월|일|시|명|세 |김민수|팀장|AWS|x|"|“|”|`|**|\n|\n\n| |> |# |https://a.b/|[가](b)|<b>|①';
  return fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces.split('|')), { maxLength: 40, size: 'max' }), async (parts) => {
      const text = parts.join('').replaceAll('%%', '%');
      fc.pre(!text.includes('%%'));
      expect(await lost(text, text)).toEqual([]);
      for (const { line } of await lost(text, '')) expect(text.split('\n')[line - 1]?.trim()).toBeTruthy();
    }),
    seeded,
  );
});
