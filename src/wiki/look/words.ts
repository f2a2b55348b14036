const ENGLISH = {
  language: 'en',
  wiki: 'Wiki',
  pages: 'Pages',
  noPages: 'Nothing has been shared with you yet.',
  readers: 'Readers',
  signIn: 'Sign in',
  signOut: 'Sign out',
  howToSignIn: 'Open your invite link in this browser. If you have none, ask the person who sent you here.',
  pressToSignIn: 'This link works once, and signs in the browser that you are using now.',
  inviteGone: 'This invite has been used or has expired. Ask for a new one.',
  notFound: 'Page not found',
  notFoundWhy: 'There is no such page, or it has not been shared with you.',
};

export type Words = typeof ENGLISH;

const KOREAN: Words = {
  language: 'ko',
  wiki: '위키',
  pages: '문서',
  noPages: '아직 공유받은 문서가 없습니다.',
  readers: '열람자',
  signIn: '로그인',
  signOut: '로그아웃',
  howToSignIn: '이 브라우저에서 초대 링크를 열어 주세요. 링크가 없으면 이 주소를 보낸 사람에게 요청하세요.',
  pressToSignIn: '이 링크는 한 번만 쓸 수 있으며, 지금 사용 중인 브라우저에 로그인합니다.',
  inviteGone: '이미 사용했거나 만료된 초대입니다. 새 초대를 요청하세요.',
  notFound: '문서를 찾을 수 없습니다',
  notFoundWhy: '없는 문서이거나 공유받지 않은 문서입니다.',
};

export function wordsFor(acceptLanguage = ''): Words {
  return /\b(ko|en)\b/i.exec(acceptLanguage)?.[1]?.toLowerCase() === 'ko' ? KOREAN : ENGLISH;
}
