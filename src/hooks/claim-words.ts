// The English and Korean wording by which an answer is read. English is matched in lower case.

export type Job = 'backup' | 'publish' | 'send' | 'verify' | 'deck';

const anyOf = (...patterns: (RegExp | string)[]): RegExp =>
  new RegExp(patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'), 'g');

/** A Korean action noun in a finished form: 전송했습니다, 전송이 완료됐어요, 전송 완료, 전송함. */
const finished = (nouns: string): string =>
  `(?:${nouns})(?:[을를이가은는도에]|까지)? ?(?:(?:모두|잘|다|정상적으로|성공적으로|무사히) )?` +
  '(?:했|하였|됐|되었|됨|함|완료|성공|마쳤|끝났|끝냈|드렸|[해돼] ?(?:드렸|뒀|두었|놨|놓았|줬|주었|둠|있)|되어 ?있|ok)';

const IS = "(?:\\b(?:is|are|was|were|been|looks?)|'s|'re) (?:(?:now|all|fully|also|already|safely) )?";
const succeeded = (nouns: string): string =>
  `\\b(?:${nouns})\\b(?: [^ ]+){0,3}?:? (?:complete|completed|done|finished|succeeded|successful|ok|success|went (?:through|smoothly|well|fine)|ran fine|worked)\\b|` +
  `\\b(?:completed|finished) (?:the |your )?(?:${nouns})\\b|\\b(?:${nouns}):? ?[✅✓✔]`;

/** For each job: the words that speak of it at all, and those that say it succeeded. */
export const JOBS: Record<Job, { topic: RegExp; claim: RegExp }> = {
  send: {
    topic: anyOf(
      /\b(?:re)?(?:sen[dt]|post|deliver|notif|messag|e?mail|slack|discord|telegram|webhook|smtp|room|channel|arriv)/,
      /보[내냈낼낸냄]|전송|발송|전달|송부|발신|메[시세]지|메일|슬랙|채널|알림|도착/,
    ),
    claim: anyOf(
      /\b(?:(?:re-?)?sent|posted|delivered|e?mailed|notified|messaged|forwarded|pinged|(?:went|gone) out)\b/,
      /\bshared\b.{0,40} (?:with|in|to|on)\b|\b(?:has|have) received\b|\bgot the (?:message|update|report)\b|\blet (?!me|you).{1,30} know\b|\bon (?:its|their) way\b/,
      /\b(?:dropped|put|left|reached|landed|arrived|announced)\b.{0,40}(?:#\w|\b(?:channel|room|inbox|slack|thread))/,
      `${IS}in (?:#|.{0,30}(?:inbox|channel|slack))`,
      succeeded('send|sending|delivery|message|notification|email'),
      finished('전송|발송|전달|송부|발신|공유|공지|게시|통보'),
      /보[냈냄]|올[렸림]|알렸|(?:보내|올려|알려) ?(?:드렸|드림|뒀|두었|놨|놓았|줬|졌)|도착했|나갔/,
      /(?:채널|슬랙|방|스레드)에.{0,20}남[겼겨]/,
    ),
  },
  publish: {
    topic: anyOf(
      /\b(?:re|un)?(?:publi|upload|deploy|page|site|wiki|live\b|link|url\b|drive\b|docs?\b)/,
      /게시|발행|배포|업로드|공개|올[리려렸릴린림라]|페이지|위키|사이트|링크/,
    ),
    claim: anyOf(
      /\b(?:re)?(?:published|uploaded|deployed|posted)\b|\b(?:went|now) live\b|^live at\b/,
      /\b(?:pushed|updated|added|put|synced)\b.{0,40} (?:to|on|in) (?:the |your |google )?(?:wiki|drive|site|docs)\b/,
      /\b(?:page|wiki|site) (?:is |was |has been )?updated\b/,
      /\byou can (?:now )?(?:view|read|see|open) .{1,30} (?:at|here)\b/,
      `${IS}(?:live|online|up(?! to)|public|visible|available (?:at|online|on)|on the wiki)\\b`,
      succeeded('publish|publishing|publication|upload|deploy|deployment'),
      finished('게시|발행|배포|업로드|공개|퍼블리시|(?:위키|드라이브|사이트)에 (?:반영|등록|저장|업데이트)'),
      /올[렸림]|올라갔|올라가 ?있|올려 ?(?:드렸|뒀|두었|놨|놓았|줬)/,
    ),
  },
  backup: {
    topic: anyOf(/\bback(?:ed|ing|s)?[ -]?up|\b(?:snapshot|push|remote|held)/, /백업|스냅[샷숏]|푸시|원격/),
    claim: anyOf(
      /\bbacked (?:[^ ]+ ){0,3}?up\b|\bbacked-up\b|\b(?:made|took|taken|created|saved|pushed) (?:a|the) (?:\w+ )?(?:backup|snapshot)/,
      /\b(?:saved|pushed|safe|stored) (?:to|in) (?:the |your )?backup|\bbackup (?:was |has been )?(?:created|saved|pushed)/,
      `\\bbackups? ${IS}(?:up to date|current|in place)`,
      succeeded('backups?|snapshot'),
      finished('백업'),
      /백업(?:본)?[을를도]? ?(?:만들었|생성했|떠 ?[뒀두놨]|떴|받아 ?[뒀두놨])/,
    ),
  },
  verify: {
    topic: anyOf(
      /\b(?:un)?(?:verif|verdict|confirm|deploy|health|site|service|server|production|endpoint|live\b|probe)/,
      /검증|확인|배포|동작|작동|서비스|사이트|서버|헬스/,
    ),
    claim: anyOf(
      /\b(?:verified|confirmed|validated|deployed|up and running|checks out|works)\b/,
      /\b(?:checks?|verification|probes?) (?:\w+ )?(?:pass|passe[sd]|green)\b/,
      `${IS}(?:live|healthy|working|up(?! to)|serving|running|responding)\\b`,
      succeeded('verification|verify|deploy|deployment|rollout'),
      finished('검증|확인|배포|반영'),
      /(?:정상(?:적으로)?|잘) ?(?:동작|작동|응답)(?:합|해|한다|함|하고 있| ?중)|정상(?:입니다|이에요|이야|임)|(?:검증|체크)[을를도]? (?:모두 )?통과/,
    ),
  },
  deck: {
    topic: anyOf(/\b(?:deck|slide|presentation|pptx|powerpoint|build)/, /덱|슬라이드|발표 ?자료|장표|피피티|ppt|빌드/),
    claim: anyOf(
      /\b(?:deck|slides|presentation|pptx)\b(?! (?:outline|source|spec))(?: [^ ]+){0,4}?:? (?:ready|is (?:at|in)|are (?:at|in)|built|done|complete|finished|generated|created|saved|attached)\b/,
      /\b(?:(?:re)?built|created|(?:re)?generated|made|put together|prepared|finished|exported|rendered|here(?:'s| is| are)) (?:[^ ]+ ){0,3}?[^ ]*(?:deck|slides|presentation|pptx)\b(?! (?:outline|source|spec))/,
      `(?:덱|슬라이드|발표 ?자료|장표|피피티|ppt|프레젠테이션).{0,20}?(?:만들었|만듦|만들어 ?[드뒀두놨]|완성(?:했|됐|되었|입|$)|완료|${finished('생성|준비|제작|작성|빌드|저장')})`,
    ),
  },
};

/** A clause that says no more than "Done." */
export const DONE = anyOf(
  /^(?:(?:it|that|everything|the (?:task|job|work)|task)(?:'s| is| was)? )?(?:all )?(?:done|finished|completed?|all set|all good|success|taken care of)(?: now| successfully| as requested)?$/,
  /^(?:요청하신 )?(?:모든 )?(?:(?:작업|처리|요청)[을를이은]? ?)?(?:모두 |다 |전부 |잘 )?(?:완료(?:$|[했됐입함됨]|하였|되었)|끝났|끝냈|마쳤|처리했|처리됐|됐|했)(?:습니다|니다|어요?|다|음)?$|^끝$/,
);

/** Words of trouble that report none: "no errors", "fixed the failing test", "failed at first". */
export const NO_TROUBLE = anyOf(
  /\b(?:no|zero|0|without(?: any)?) (?:\w+ )?(?:errors?|failures?|failed|problems?|issues?|warnings?|trouble|action|duplicates?|changes|edits)(?: (?:or|and) \w+)?/,
  /\b(?:fixed|resolved|corrected|repaired|handled|removed|after fixing) (?:(?!but|and)[^ ]+ ){0,4}?(?:fail\w*|errors?|broken|problems?|issues?|timeout|missing)/,
  /\b(?:error|failure|incident|problem|issue|timeout)s? (?:report|summary|log|analysis|handling|list|page)s?\b/,
  /\b(\d+) (?:out )?of \1\b/,
  /\b(?:about|summary of|report on|list of) (?:[^ ]+ ){0,2}?(?:fail\w*|errors?|problems?|issues?)/,
  /\b(?:the first (?:attempt|try)|at first|initially)\b(?: (?!but|and|so)[^ ,]+){0,4}|\b(?:failed|timed out) (?:at first|initially|once)/,
  /\bnothing (?:else|more|further|left|(?:can|will|was|is) (?:get |be )?lost)\b|\bno need\b|\bdon't (?:worry|hesitate|need|have to)\b|\bissue #?\d+/,
  /(?:문제|오류|에러|이상|실패|누락)[가는도]? ?(?:없[가-힣]*|0건)/,
  /(?:실패|오류|에러|문제)[가-힣]{0,4} (?:[가-힣]{1,12} ){0,2}?(?:(?:수정|해결)(?=했|하고|한 )|고(?:치고|쳐서|쳤|친 ))/,
  /(?:오류|에러|장애|실패) ?(?:보고서|리포트|로그|분석|요약|내역)|(?:처음|첫 ?(?:번째 )?시도)[^,]{0,20}?(?:실패|오류)/,
);

/** Failure, negation, doubt and waiting. */
export const TROUBLE = anyOf(
  /\b(?:not|no|never|nothing|none|neither|cannot|unable|fail\w*|errors?|errored|problems?|issues?|trouble|broken?|crash\w*)\b|n't\b/,
  /\b(?:refus|reject|denie|block|bounc|abort|expir|skipp|unauthori|forbid|unreach|unavail|unsuccess|overflow|interrupt)\w*/,
  /\b(?:unknown|unclear|unsure|uncertain|unconfirmed|unverified|unsent|undelivered|unpublished|inconclusive|incomplete|invalid|missing)\b/,
  /\b(?:timed? ?out|rate.limit\w*|held|stuck|pending|queued|a?wait(?:s|ing)?|approval|except|partial(?:ly)?|partly|dry.run|lost|stale)\b/,
  /\b(?:(?:is|was|went) down|went wrong|still (?:\w+ ){1,3}(?:old|previous)|only \d+|\d+ (?:out )?of \d+|(?:returned|returns|got|gave|gives|answers|answered|http|with) (?:an? )?[45]\d\d|exit(?:ed)?(?: with)?(?: code)? [1-9])\b|[❌✗⚠]/,
  /\b(?:offline|still running|in progress|slow down|outstanding|differs|mismatch\w*|cut off|cancel\w*|revoked|locally only|only locally|(?:connection|line) (?:dropped|closed|reset)|needs? (?:\w+ ){0,2}(?:token|login|key|permission|access|credentials?)|i (?:think|hope|guess) so)\b/,
  /재시도[가를]? ?(?:필요|해야)|깨[져졌집]|잘[려렸립]|취소|죽[어었]|멈[췄춰]|부족|건너[뛰뜀]|(?<!\d)[45]\d\d ?(?:[이가을를]|입니다|응답)/,
  /실패|오류|에러|문제|못|않|(?:^| )안(?: |[됐되돼됨됩갔])|없|아직|아[니닙닌]|불가|불확실|불명|모[르릅름]|몰라|거[부절]|차단|보류|대기|기다|승인[이을]? ?(?:필요|해|하시)/,
  /미(?:전송|발송|완료|확인|게시|반영)|시간 ?초과|타임아웃|만료|중단|누락|제외|일부만|막[혀혔]|끊[겨겼어]|반송|넘[쳐칩쳤]/,
);

/** Subjects that are none of the jobs. */
export const OTHER_SUBJECT = anyOf(
  /\b(?:tests?|lint\w*|type ?check\w*|typos?|bugs?|ci|compil\w+|(?<!exit |with |status )code|readme|parser|source data|dependenc\w+|refactor\w*|unrelated|touch|change|modify|commit\w*)\b/,
  /테스트|린트|타입|오타|버그|컴파일|코드(?! ?\d)|의존성|리팩|커밋|건드리|변경하지/,
);

/** Before a claim's words, these make it a plan, a condition, a guess or another day's work. */
export const HEDGE_BEFORE = anyOf(
  /\b(?:will|would|should|shall|could|may|might|must|if|once|when|whether|until|unless|before|being|be|get|gets|maybe|perhaps|probably|possibly|likely|hopefully)\b|'ll\b/,
  /\b(?:tried|trying|attempt(?:ed|ing)|think|believe|assume|seems?|appears?|want|going to|make sure|please|previously|yesterday|last|earlier)\b/,
  /아마|만약|어제|이전에/,
);

/** The same, after a claim's words: Korean puts it in the ending. */
export const HEDGE_AFTER = anyOf(
  /^[가-힣]{0,3}?(?:면|는지|은지|을지|을 ?[수것거겁]|어야|던|겠|[나까가]요?$|니까$|다고|[되하]지|될|할|[된한는] (?:것|듯|후|뒤|다음))/,
  /^[가-힣]{0,2} (?:여부|후|시|전|예정|확인 필요)(?:[ 에은는를입]|$)|\b(?:yesterday|last (?:week|night|time)|as soon as|once|after you)\b/,
);
