// More groups for thesaurus.ts, by the way in which their words differ. They are model-written, from general usage.

/** A native verb, as people ask, and the Sino-Korean noun that a note has for it. */
const SPOKEN_KOREAN = `
보내 보낸 보낼 보냈 쏘 발송 전송 송신 발신|수신 수령|만들 만든 생성 제작|고치 고쳐 고쳤 고친 수정 편집 정정|끄 꺼 껐 종료 중단 중지 정지|켜 켰 띄우 띄워 띄웠 기동 실행 구동|
빌려 빌리 빌릴 대여 렌탈|샀 살까 사려 사야 사도 구매|팔아 팔려 팔리 팔았 파는 판매|쉬는 쉬어 쉬나 쉬고 휴무 휴일 휴업|뽑아 뽑을 뽑았 뽑는 선발 추출 채용|
넘어 넘는 넘으 넘었 넘치 초과|모자라 모자란 부족|남은 남았 남아 잔여 잔액|알려야 알리 알린 통보 통지 고지|미뤄 미루 미룰 연기 유예|당겨 앞당 단축|
끊겨 끊기 끊긴 끊어 끊김 단절 중단|붙여 붙이 연동 연결|떼 떼어 공제 차감|빼고 빼줘 빼는 뺀 제외|빠져 빠진 빠졌 누락|겹쳐 겹치 겹친 중복 충돌|나눠 나누 쪼개 분할 분리|
모아 모으 긁어 수집 크롤링|묶어 묶음 일괄 한꺼번|돌려줘 돌려보 반납 반환 반품|맡겨 맡기 맡길 위탁 의뢰 대행|넘겨 넘기 넘길 전달 인계 양도|풀어 풀려 풀리 해제|
열어 열려 열리 개설 오픈|닫아 닫혀 닫히 폐쇄|올려 올리 올린 올렸 업로드 게시|올라 올랐 오른 상승 인상 급증|내려 내리 떨어 하락 인하|
내야 내요 냈 납부 제출|적어 적을 적는 기록 기재 메모|물어봐 물어보 여쭤 문의 질문|도와 도움 지원|가르쳐 배우 배워 교육 학습|만나 뵙 미팅 방문|
들어가 진입 입장 접속|갚아 갚을 상환|아껴 아끼 절약 절감|벌어 벌었 수입 소득|세어 집계 합산|재는 측정|골라 고르 고를 선택|정해 정하 정했 결정 확정|
견줘 비교 대조|지켜 지키 준수|어겨 어기 위반|다쳐 다쳤 부상 산재|낳 출산|아기 육아|돌아가셨 별세 사망|이사 이전|그만둔 관둔 나간 퇴사|
꽉 가득 포화|커져 커지 커졌 불어 증가|빨라 빠른 빠르 속도 성능|오래 한참 지연|잘려 잘리 잘린 잘림|흐려 흐릿 뿌옇 해상도 화질|깜빡 깜박 점멸|
새요 샌다 누수|시끄 소음|냄새 악취|뜨거 발열 과열|얼어 동파|훔쳐 도둑 도난|속여 사기|털려 털린 털렸 뚫려 해킹 침해|까먹 잊어 잊었 분실|
옛날 오래된 낡은 구형 구버전 레거시|최신 신규 새로운 신형|임시 잠정|영구 영원|손으로 수동 수작업|알아서 저절로 자동|몰래 무단|공용 공유 공동|바깥 외부|사내 내부|`;

/** Two names for one thing, and the short forms of long ones. */
const KOREAN_NAMES = `
돈 자금 현금 금액|값 가격|회삿돈 회사돈 법인자금|회사 법인|월말 말일|연말 12월|새해 신년 연초|설날 구정 명절|추석 한가위 명절|기간 기한|횟수 빈도 주기|
사람 인원|담당 책임자|동료 팀원|알바 알바생 아르바이트 파트타임 단기|계약직 기간제|수습 시용|경력 커리어|이력서 레주메|평가 고과|승진 진급|복지 복리후생 혜택|
출근 퇴근 출퇴근 근태|근무 업무|휴직 육휴|퇴직금 퇴직연금|건보 건강보험|4대보험 사대보험 국민연금|원천세 원천징수|종소세 종합소득세|법카 법인카드|
점주 사장 업주 가맹점주|가맹점 프랜차이즈 체인|본사 본점|파트너 제휴 협업|총판 대리점 리셀러|영업 세일즈|잠재고객 리드|후기 리뷰 평점 별점|적립 포인트 마일리지|
이벤트 행사|박람회 전시회 부스 엑스포|경품 추첨 사은품|기념품 굿즈 판촉물|현수막 배너|전단 전단지 리플렛 브로슈어 팸플릿|기사 언론 보도 기자|명함 네임카드|
특허 지재권 지식재산|상표 브랜드|저작권 라이선스 라이센스|소송 고소 분쟁|보증 워런티 무상수리|보증금 예치금|계약금 선금 선급금 착수금|후불 외상|선불 선결제 선납|할부 분납|
지원금 보조금 지원사업|투자 펀딩|지분 주식|스톡옵션 스옵|결산 마감|장부 회계 기장|감사 오딧 심사|관공서 공공기관 지자체 구청 시청|세무서 국세청 홈택스|
품절 매진 솔드아웃|장바구니 카트|송장 운송장|반품 교환|노쇼 예약부도|대기 웨이팅|탈퇴 회원탈퇴|휴면 비활성|본인인증 본인확인|인증번호 인증코드|주민번호 주민등록번호|전화번호 번호 폰번호|
포스 pos|키오스크 무인|바코드 큐알 qr|간편결제 페이|정기결제 자동결제 자동이체|문구 문안 카피 텍스트|제목 타이틀|목록 리스트 명단|항목 필드 칸|표 테이블|초안 드래프트|원본 원문|
말투 어조 톤|존댓말 높임말 경어|약어 줄임말|용어 단어|이모지 이모티콘|배경 바탕|여백 간격 마진|레이아웃 배치|다크모드 야간모드|아이콘 파비콘|썸네일 미리보기 프리뷰|
점검 유지보수 메인터넌스|당직 온콜 당번|핫픽스 긴급패치|패치 보안업데이트|초기화 리셋|기본값 디폴트|파라미터 매개변수 인자|엔드포인트 api|요청 리퀘스트 호출|응답 리스폰스|
프론트 프런트 프론트엔드|백엔드 서버단|로컬 내컴퓨터|터미널 콘솔|에디터 편집기 ide|확장 플러그인 익스텐션|단축키 핫키|모니터 디스플레이|충전기 어댑터|케이블 선|
인터넷 회선|데이터센터 idc 전산실|인스턴스 가상머신 vm|아이피 ip|네임서버 dns|로드밸런서 부하분산|덤프 dump|통계 분석 애널리틱스|크롤러 봇 스크래핑|
인스타 인스타그램|페북 페이스북|유튭 유튜브|카뱅 카카오뱅크|단톡 단톡방 단체방|디엠 dm 쪽지|화상 화상회의 온라인회의|포폴 포트폴리오|자소서 자기소개서|
탕비실 휴게실|비품 소모품 사무용품|우편 등기 우편물|건물 빌딩|건물주 임대인 집주인|관리비 공과금|엘베 엘리베이터 승강기|도어락 현관 출입문|조명 전등 형광등|화분 식물|
할머니 할아버지 조부모|장인 장모 처가|시댁 시부모|형 누나 언니 오빠 동생 형제 자매|학교 초등학교|학원 과외|용돈 세뱃돈|축의금 부의금 조의금 경조사비|제사 차례 기일|
안경 렌즈 시력|감기 독감|영양제 비타민|달리기 러닝 조깅 마라톤|등산 산행|주유 기름|정비 카센터|분리수거 재활용|술 음주 맥주|채식 비건|`;

/** The spoken word and the written one, British and American, and relatives that share no stem. */
const ENGLISH = `
start begin launch boot kick|stop halt pause suspend|kill terminate abort|allow permit|forbid prohibit ban|enable activate|disable deactivate|
choose select|decide decision|sell sale|fix mend patch|edit modify amend|move relocate transfer|join merge combine|split divide separate|
send deliver dispatch|fetch retrieve pull|save store persist|skip omit ignore bypass|check verify validate confirm|ask request|
tell inform notify|show display render|see view visible|find locate discover|help assist support|own owner ownership|lend borrow loan|
grow growth|raise bump|drop fall decline dip|spike surge jump peak|exceed overflow|fill full|empty blank|stale outdated obsolete|old legacy|
quick fast speed faster performance|slow sluggish forever ages|tiny small|heavy bloated|temporary temp|permanent forever|manual manually|automatic auto|
random intermittent|silent quiet mute silence|noisy noise|blurry fuzzy resolution|truncate clip cut|corrupt corruption damage|unreachable offline unavailable|
postpone defer reschedule|prepare prep preparation|analyse analyze analysis analytics|organise organize|cancel cancellation|behaviour behavior|licence license|
tyre tire|flat apartment|petrol fuel gas|lift elevator|rubbish trash bin|sofa couch|cv resume|catalogue catalog|centre center|grey gray|
money cash fund|worth value valuation|prepay prepayment upfront advance|owe debt outstanding|dispute chargeback|churn attrition|prospect lead|partner reseller distributor|
shopper buyer purchaser|merchant seller retailer|company firm business|colleague coworker teammate|engineer developer dev programmer|designer design|
goal target objective okr|plan roadmap|priority prioritise prioritize|feedback comment|summary digest recap|agenda topic|talk speech keynote|
booth expo exhibition tradeshow|swag merch merchandise|prize giveaway raffle|party celebration|press journalist media|blog article post|newsletter mailing|
equity share stock|fundraising funding|grant subsidy|audit compliance|lawsuit sue litigation|trademark brand|warranty guarantee|consent optin permission|
maternity paternity parental|promotion promote|appraisal evaluation|perk benefit|probation trial|referral refer|
bug issue ticket|hotfix patch|endpoint api route|param parameter argument|auth authentication authenticate|creds credential|env variable|
frontend ui|backend server|box machine instance vm|terminal console cli|editor ide vscode|plugin extension addon|shortcut hotkey|job task worker|
pipeline workflow ci|lint linter eslint|dump export|row record|field column|cpu processor|bandwidth egress|throttle ratelimit|crawl scrape crawler scraper|
bot crawler|hack attack compromise|malware virus ransomware|steal theft thief|anonymous anonymise anonymize|dedupe deduplicate duplicate|paginate pagination paging|
thumbnail preview|icon favicon|layout alignment|wording copy phrasing|tone voice|abbreviation acronym|locale language|accessibility a11y|i18n internationalization localization|
oncall pager|uptime availability sla|maintenance downtime|cable cord|charger adapter|headset headphone earbud|webcam camera|monitor screen|
grandma grandpa grandmother grandfather grandparent|brother sister sibling|vet veterinarian|plant watering|grocery supermarket|vegetarian vegan|jog running marathon|`;

/** An abbreviation and its words, which are joined by a plus. */
const ABBREVIATIONS = `
pr pull+request 풀리퀘|mr merge+request|ci continuous+integration|sso single+sign|2fa two+factor|vm virtual+machine|lb load+balancer|
qa quality+assurance|ux user+experience|hr human+resources 인사|pto paid+leave|poc proof+concept pilot|sla service+level|
tos terms+service|po purchase+order|kpi key+metric|faq frequent+question|sms text+message|dm direct+message|dst daylight+saving|`;

export const REWORDINGS = `${SPOKEN_KOREAN}${KOREAN_NAMES}${ENGLISH}${ABBREVIATIONS}`;
