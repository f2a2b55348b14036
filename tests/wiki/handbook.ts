export const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="60"><rect width="240" height="60" rx="8" fill="#7db4ff"/></svg>';

/** A few pages that use every kind of syntax between them. */
export const HANDBOOK = {
  'release.md': `# 3월 배포 계획

결제 서비스를 **3월 12일(목)**에 옮깁니다. 예상 중단은 1~2분이며[^1], 문제가 생기면 [[rollback|되돌리기 절차]]를 따릅니다.

> [!warning] 배포 당일에는 스키마를 바꾸지 않습니다
> 변경이 필요하면 하루 전에 \`#release\` 채널에 알려 주세요.

## 순서

\`\`\`mermaid
flowchart LR
  A[빌드] --> B[카나리 5%] --> C{오류율}
  C -->|정상| D[전체 배포]
  C -->|초과| E[되돌리기]
\`\`\`

## 담당과 준비

| 단계 | 담당 | 소요(분) |
|---|---|--:|
| 카나리 | 김민수 | 30 |
| 전체 배포 | Alex Rivera | 15 |

- [x] 부하 시험
- [ ] 고객 공지

### Health check

\`\`\`ts
// Stop as soon as one request in a hundred fails.
export const healthy = (errors: number, total: number): boolean => errors / total < 0.01 && region !== 'ap-northeast-2';
\`\`\`

## 되돌리기

![[rollback#Steps]]

[^1]: 지난 리허설에서는 70초였습니다.
`,
  'rollback.md': `# Rolling back

Use this when the error rate stays above 1% for five minutes. It belongs to [the plan](release.md#순서).

## Steps

1. Freeze deploys with <kbd>Ctrl</kbd>+<kbd>F</kbd>.
2. Point traffic at the old pool:
   \`\`\`sh
   deploy switch --pool "blue" # takes a minute
   \`\`\`

![the two pools](pools.svg)

## Afterwards

> [!tip]- What to write down
> The time, and who decided.

> A rollback is never a failure.

| service | region | owner | dashboard | escalation | last_rehearsal_and_its_outcome |
|---|---|---|---|---|---|
| payments | ap-northeast-2 | Alex | https://example.com/dashboards/payments/errors | on-call | passed |

![a chart from elsewhere](https://example.com/chart.png)
`,
  'pools.svg': PICTURE,
};
