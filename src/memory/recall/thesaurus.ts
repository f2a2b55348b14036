// Words that people use for one another, a group between each two bars. The table is model-written. It is kept as text,
// since searching that is quicker than building a map for one prompt. A Korean verb is given by the starts of its forms.
import { REWORDINGS } from './rewordings.js';

const SOFTWARE = `
db database 디비 데이터베이스|server host machine 서버 호스트|deploy deployment release ship rollout 배포 디플로이 릴리스 출시|
rollback revert undo 롤백 되돌 원복 리버트|restore recover recovery 복구 복원 되살|backup snapshot 백업 스냅샷|
restart reboot 재시작 재부팅 재기동 리부트 리스타트|error exception 에러 오류 예외|bug defect 버그 결함|
outage incident downtime 장애 먹통|crash die 죽어 죽는 죽었 죽음 크래시 튕겨 튕김 꺼져 꺼짐|hang freeze stuck stall 멈춰 멈춤 멈췄 멈추 멎|
slow sluggish lag latency 느려 느리 느린 느림 지연 버벅 굼떠|timeout 타임아웃|overload busy 과부하 부하 폭주|
login signin logon 로그인|logout signout 로그아웃|signup register registration 가입 회원가입|
password passphrase 비밀번호 비번 패스워드 암호|otp 2fa mfa totp authenticator 오티피 이중인증|
permission privilege access 권한 퍼미션|account 계정 아이디|admin administrator 관리자 어드민|secret credential 시크릿 비밀키|
certificate cert ssl tls 인증서|encrypt encryption 암호화|firewall 방화벽|vulnerability cve 취약점|security 보안|phishing scam 피싱 사칭|
leak exposed breach 유출 노출 누출|privacy pii 개인정보|key 키 열쇠|token 토큰|session 세션|cookie 쿠키|cache 캐시 캐쉬|queue 큐 대기열|
log 로그|lock 락 잠금 잠겨 잠김|deadlock 데드락 교착|index 인덱스 색인|query 쿼리|table 테이블|column 컬럼 칼럼|schema 스키마|
migration migrate 마이그레이션 이관 옮기 옮겨 옮긴 이전|replica replication 복제 레플리카|connection 커넥션 연결 접속|
disk storage 디스크 용량 저장공간|memory ram oom 메모리 램|cron crontab scheduler scheduled 크론 배치 스케줄러|
git 깃|github 깃허브 깃헙|branch 브랜치|merge 머지 병합 합치 합쳐 합쳤|commit 커밋|push 푸시 푸쉬|rebase 리베이스|conflict 충돌 컨플릭트|
repo repository 저장소 레포 리포|tag 태그|review 리뷰 검토|build 빌드|test 테스트|flaky intermittent 간헐 가끔|
docker 도커|container 컨테이너|kubernetes k8s 쿠버네티스|nginx 엔진엑스|redis 레디스|postgres postgresql 포스트그레스|node 노드|java 자바|
js javascript 자바스크립트|python 파이썬|shell bash 셸 쉘|mac macos macbook 맥 맥북|windows 윈도우 윈도|ios iphone 아이폰|android 안드로이드 갤럭시|
apple 애플|google 구글|chrome 크롬|safari 사파리|slack 슬랙|zoom 줌|jira 지라|notion 노션|kakao kakaotalk 카카오 카톡 알림톡|
excel spreadsheet xlsx sheet 엑셀 시트 스프레드시트|ai llm chatgpt gpt 인공지능 챗지피티|app application 앱 어플|web website site 웹 사이트 홈페이지|
config configuration setting 설정 세팅 셋팅|env environment 환경변수|staging 스테이징|production prod 운영 프로덕션 실서버|
dependency package library 의존성 패키지 라이브러리|upgrade update bump 업그레이드 업데이트|version 버전|install 설치 깔아 깔고 깔았|
upload 업로드|download 다운로드 내려받|export 내보내 익스포트 추출|import 가져오 임포트|sync synchronize 동기화 싱크|webhook callback 웹훅 콜백|
retry 재시도|duplicate twice double 중복 이중|limit quota cap 한도 제한 상한 쿼터|alert alarm notification notify 알림 알람 경보|
monitor monitoring 모니터링 감시|dashboard 대시보드|metric 지표 메트릭|domain 도메인|port 포트|proxy 프록시|network 네트워크|
wifi wireless 와이파이 무선 공유기|link url 링크|search 검색|sort 정렬|button 버튼|screen display 화면|popup modal dialog 팝업 모달|
refresh reload 새로고침 리로드|keyboard 키보드 자판|screenshot capture 스크린샷 캡처 캡쳐 스샷|encoding charset garbled mojibake 인코딩 깨져 깨짐 깨진|
timezone 시간대 타임존 시차|clock 시계 시각|translate translation localization 번역 현지화 다국어|folder directory 폴더 디렉터리 디렉토리|
compress zip gzip 압축|script 스크립트|automate automation 자동화|command 명령 명령어|path 경로|traffic 트래픽|block ban 차단 막혀 막힘 막아|`;

const BUSINESS = `
customer client 고객 고객사 손님 거래처 클라이언트|vendor supplier provider contractor 업체 협력사 공급사 벤더 외주|user 사용자 유저 이용자 회원|
competitor rival 경쟁사|investor backer shareholder 투자자 투자사 주주|ceo boss 대표 사장|manager lead 팀장 매니저 상사|
employee staff 직원 사원 임직원 구성원|newcomer newbie onboarding 신입 입사 온보딩|resign quit offboarding 퇴사 퇴직 사직|
hire hiring recruit 채용 구인|interview 면접 인터뷰|candidate applicant 지원자 후보자|intern 인턴|freelancer 프리랜서|
salary payroll wage paycheck 급여 월급 연봉 임금|bonus incentive 보너스 상여 성과급 인센티브|overtime 야근 초과근무 연장근로|
vacation pto holiday 휴가 연차 월차 반차|holiday 공휴일 휴일 연휴 명절|remote wfh 재택 원격|sick ill 병가 아파 아프 아픈|
price pricing rate 가격 요금 단가 금액|cost expense spend 비용 경비 지출|fee commission charge 수수료|budget 예산|discount 할인 깎아 디스카운트|
invoice bill billing 청구 청구서 인보이스 계산서|receipt 영수증 증빙|quote quotation estimate 견적 견적서|payment pay 결제 지불 납부 지급|
refund 환불 환급 돌려받 돌려주|reimburse reimbursement 정산 환급|transfer wire remittance 송금 이체 입금|bank 은행|account 계좌 통장|card 카드 법카|
overdue unpaid arrears delinquent 미납 연체 미수금 체납|loan borrow debt 대출 융자 빌린 차입|tax 세금 세무|vat 부가세 부가가치세|
revenue sales 매출 수익|profit margin 이익 마진|currency fx 환율 외화|dollar usd 달러|insurance 보험|customs duty tariff 관세 세관 통관|
accountant 세무사 회계사|lawyer attorney legal 변호사 법무|contract agreement 계약 계약서|terms 약관|nda confidentiality 비밀유지|
cancel terminate termination 해지 취소 해약 그만두|penalty 위약금 과태료 벌금 가산세|liability damages compensation 배상 보상|
renew renewal extend extension 갱신 연장 재계약|expire expiry expiration 만료 만기 유효기간|deadline due 마감 기한 데드라인|
sign signature 서명 사인 싸인|stamp seal 도장 인감 날인 직인|approve approval signoff 승인 결재 허락 컨펌|reject refuse decline deny 거절 반려 거부 리젝|
subscription plan 구독 요금제 플랜|trial 체험 트라이얼|coupon voucher promo 쿠폰 바우처|order 주문 발주 시켜|buy purchase 구매 구입|
inventory stock 재고|delivery shipping courier parcel 배송 택배 배달|store shop 매장 가게 지점 점포|product item 상품 제품 품목|
ad advert advertising marketing promotion 광고 홍보 마케팅 프로모션|slogan tagline motto 슬로건|logo 로고|demo 데모 시연|
proposal bid tender 제안서 입찰|complaint 불만 항의 클레임 컴플레인 민원|inquiry enquiry ticket 문의 티켓|survey questionnaire 설문|
report 보고 보고서 리포트|document doc paperwork 문서 서류|template form 템플릿 양식 서식|manual guide handbook 매뉴얼 가이드 설명서|
slide deck presentation ppt powerpoint 슬라이드 발표 장표 피피티 프레젠테이션|font typeface 글꼴 폰트 글씨체 서체 글씨 글자|chart graph plot 차트 그래프 도표|
color colour 색 색상 색깔 컬러|photo picture image pic 사진 이미지 그림|video recording 영상 동영상 녹화 비디오|typo spelling 오타 맞춤법 오탈자|
rehearsal rehearse practice 리허설 연습|meeting 회의 미팅|회의실 미팅룸|minutes 회의록|retro retrospective postmortem 회고 포스트모템|
schedule calendar 일정 스케줄 캘린더 달력|reserve reservation book booking 예약|workshop offsite retreat 워크숍 워크샵|
conference seminar 컨퍼런스 콘퍼런스 학회 세미나|training course lecture 교육 강의 강좌 수업|book 책 도서|
email mail 메일 이메일|sms 문자|announce announcement notice 공지 안내|contact 연락 연락처 담당자|call 전화 통화|reply response 답장 회신 답변 응답|
attach attachment 첨부|spam junk 스팸|bounce undeliverable 반송|policy rule convention 정책 규칙 규정 원칙 컨벤션|
annual yearly 연간 매년 해마다|monthly 매월 매달 월간|weekly 매주 주간|daily 매일 날마다|quarter quarterly 분기|urgent emergency 긴급 급한 급해 비상 응급|`;

const EVERYDAY = `
delete remove erase wipe purge 삭제 지워 지우 지운 지웠 제거 날려 날렸|lose lost vanish disappear missing 분실 잃어 사라 없어졌 유실 누락|
broken break faulty 고장 망가 부서 파손|repair 수리 고치|replace swap 교체 바꾸 바꿔 바꿨 변경|fail 실패|
discard dispose shred trash garbage waste 폐기 버려 버리 파쇄 쓰레기|keep retain retention archive 보관 보존|hide mask redact 가려 가리 숨기 숨겨 마스킹|
print printer 인쇄 출력 프린트 프린터 복합기|copy 복사 사본|scan 스캔|laptop notebook 노트북 랩톱 맥북|computer pc desktop 컴퓨터 피씨|
phone mobile cellphone smartphone 폰 휴대폰 핸드폰 스마트폰 모바일|tablet ipad 태블릿 아이패드|device equipment hardware 기기 장비 단말 단말기|
battery 배터리 방전 충전|power electricity 전기 전원 정전|sound audio 소리 음성 오디오|mic microphone 마이크|projector 프로젝터 빔|
office 사무실 오피스|badge keycard 출입증 사원증 출입카드|visitor guest 방문객 방문자 게스트 외부인|parking 주차|desk seat 책상 자리 좌석|
aircon cooling 에어컨 냉방 더워|heating heater boiler 난방 히터 보일러 추워|fridge refrigerator 냉장고|clean cleaning 청소|
car vehicle 차 차량 자동차|taxi cab 택시|bike bicycle 자전거|train ktx 기차 열차|flight plane airline 비행기 항공 항공권|
hotel lodging accommodation 호텔 숙소 숙박|trip travel 출장 여행|abroad overseas international foreign 해외 외국 국외|passport 여권|
meal lunch dinner food 식사 점심 밥 식대 회식|restaurant 식당 맛집 음식점|coffee 커피 원두|snack 간식 과자|gift present 선물|birthday 생일 생신|
wedding marriage 결혼 결혼식|funeral bereavement condolence 장례 부고 조문 부친상 모친상 조의 경조사|flower wreath 꽃 화환|
kid child son daughter 아이 애 애들 아들 딸 자녀|mom mother mum 엄마 어머니|dad father 아빠 아버지|parent 부모 부모님|wife husband spouse 아내 남편 와이프 배우자|
daycare kindergarten preschool 어린이집 유치원|hospital clinic doctor 병원 의원 진료|medicine medication pill 약 약국|checkup 검진 건강검진|
dentist dental 치과|vaccine vaccination 접종 백신 예방주사|allergy allergic 알레르기 알러지|gym workout exercise 운동 헬스|
cat 고양이 냥이|dog puppy 강아지|home house apartment 집 아파트|rent lease 월세 임대 임차 임대료|laundry 빨래 세탁|shoe sneaker 신발 운동화|clothes 옷 의류|
big large huge 큰 커서 대용량|size 크기 사이즈|cheap inexpensive 저렴 싼|expensive costly pricey 비싸 비싼|free 무료 공짜|
wrong incorrect mismatch 틀려 틀린 틀어 불일치 어긋|late delay 늦어 늦게 지각 지연 밀려 밀림|increase raise 인상 증가 늘어 늘려|reduce decrease shrink 줄여 줄이 감소 축소|
night overnight midnight 밤 야간 새벽 심야 자정|morning 아침 오전|weekend saturday sunday 주말 토요일 일요일|address 주소|
korean 한글 한국어|english 영어 영문|japanese japan 일본 일본어 일어|chinese china 중국 중국어|`;

const GROUPS = `|${SOFTWARE}${BUSINESS}${EVERYDAY}${REWORDINGS}`;

/** The words of every group that has this one, less itself. */
export function synonymsOf(word: string): string[] {
  const found: string[] = [];
  for (let at = GROUPS.indexOf(word); at >= 0; at = GROUPS.indexOf(word, at + 1)) {
    if (!'|\n '.includes(GROUPS.charAt(at - 1)) || !'| '.includes(GROUPS.charAt(at + word.length))) continue;
    const group = GROUPS.slice(GROUPS.lastIndexOf('|', at) + 1, GROUPS.indexOf('|', at));
    found.push(...group.trim().split(' '));
  }
  return found.filter((other) => other !== word);
}
