const ENGLISH = {
  language: 'en',
  wiki: 'Wiki',
  account: 'Your account',
  allPages: 'All pages',
  grades: 'Grades',
  contents: 'Contents',
  backlinks: 'Pages that link here',
  history: 'Earlier versions',
  version: 'Version',
  newest: 'Current',
  earlier: 'This is an earlier version.',
  seeNewest: 'Read the current one',
  search: 'Search',
  noHits: 'No page that you can read has all of these words.',
  howToSearch: 'Type a word, or part of one, in the box above.',
  previous: 'Previous',
  next: 'Next',
  pages: 'Pages',
  noPages: 'Nothing has been shared with you yet.',
  readers: 'Readers',
  signOut: 'Sign out',
  notFound: 'Page not found',
  notFoundWhy: 'There is no such page, or it has not been shared with you.',
};

export type Words = typeof ENGLISH;

const KOREAN: Words = {
  language: 'ko',
  wiki: '위키',
  account: '내 계정',
  allPages: '모든 문서',
  grades: '등급',
  contents: '목차',
  backlinks: '이 문서를 가리키는 문서',
  history: '이전 버전',
  version: '버전',
  newest: '현재',
  earlier: '이전 버전을 보고 있습니다.',
  seeNewest: '현재 버전 보기',
  search: '검색',
  noHits: '열람할 수 있는 문서 중에 일치하는 것이 없습니다.',
  howToSearch: '위 검색창에 낱말이나 그 일부를 입력하세요.',
  previous: '이전',
  next: '다음',
  pages: '문서',
  noPages: '아직 공유받은 문서가 없습니다.',
  readers: '열람자',
  signOut: '로그아웃',
  notFound: '문서를 찾을 수 없습니다',
  notFoundWhy: '없는 문서이거나 공유받지 않은 문서입니다.',
};

export function wordsFor(acceptLanguage = ''): Words {
  return /\b(ko|en)\b/i.exec(acceptLanguage)?.[1]?.toLowerCase() === 'ko' ? KOREAN : ENGLISH;
}
