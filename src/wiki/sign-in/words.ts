const ENGLISH = {
  signIn: 'Sign in',
  signInWith: (provider: string): string => `Sign in with ${provider}`,
  anotherAccount: 'Use another account',
  leaving: 'Continue to sign in',
  howToSignIn: 'Open your invite link in this browser, or paste it here.',
  inviteLink: 'Invite link',
  noInvite:
    'No link? Ask the person who sent you here. If you are signed in somewhere else, such as inside a chat app, open your account there and choose “Add a browser”.',
  pressToSignIn: 'This link works once, and signs in the browser that you are using now.',
  account: 'Account',
  browsers: (count: number): string => `Signed in on ${count} ${count === 1 ? 'browser' : 'browsers'}.`,
  addBrowser: 'Add a browser',
  addBrowserWhy:
    'A link opened inside a chat app signs you in only there. Make a link for your other browser or phone.',
  browserLink:
    'Open this link in the other browser. It works once, within 10 minutes. Whoever opens it signs in as you.',
  signOut: 'Sign out',
  signOutWhy: 'Lost a device? Signing out everywhere also ends your unused links.',
  signOutEverywhere: 'Sign out everywhere',
  refusals: {
    inviteGone: 'This invite has been used or has expired. Ask for a new one.',
    notAnInvite: 'That is not a whole invite link. Copy it again, from start to end.',
    attemptLapsed: 'This sign-in took too long, or was started in another browser. Start again here.',
    declined: 'The sign-in was cancelled, or your provider did not allow it.',
    providerFailed: 'Signing in through your provider did not work. Try again later, or use an invite link.',
    noAddress: 'Your provider gave no e-mail address, so the wiki cannot tell who you are. Ask for an invite link.',
    unverified: 'Your provider has not verified this address. Verify it there, or ask for an invite link.',
    stranger: 'This address is not among the people of this wiki. Use another account, or ask the owner to add it.',
  },
};

export type SignInWords = typeof ENGLISH;
export type Refusal = keyof SignInWords['refusals'];

const KOREAN: SignInWords = {
  signIn: '로그인',
  signInWith: (provider) => `${provider} 계정으로 로그인`,
  anotherAccount: '다른 계정으로 로그인',
  leaving: '로그인 계속하기',
  howToSignIn: '이 브라우저에서 초대 링크를 열거나, 아래에 붙여 넣으세요.',
  inviteLink: '초대 링크',
  noInvite:
    '링크가 없으면 이 주소를 보낸 사람에게 요청하세요. 메신저 앱 등 다른 곳에 로그인되어 있다면, 그곳의 계정 화면에서 “브라우저 추가”를 누르세요.',
  pressToSignIn: '이 링크는 한 번만 쓸 수 있으며, 지금 사용 중인 브라우저에 로그인합니다.',
  account: '계정',
  browsers: (count) => `브라우저 ${count}곳에 로그인되어 있습니다.`,
  addBrowser: '브라우저 추가',
  addBrowserWhy: '메신저 앱 안에서 연 링크는 그 앱에만 로그인합니다. 다른 브라우저나 휴대폰에서 쓸 링크를 만드세요.',
  browserLink:
    '다른 브라우저에서 이 링크를 여세요. 10분 안에 한 번만 쓸 수 있고, 여는 사람은 누구든 내 계정으로 로그인됩니다.',
  signOut: '로그아웃',
  signOutWhy: '기기를 잃어버렸다면 모든 곳에서 로그아웃하세요. 아직 쓰지 않은 링크도 함께 취소됩니다.',
  signOutEverywhere: '모든 곳에서 로그아웃',
  refusals: {
    inviteGone: '이미 사용했거나 만료된 초대입니다. 새 초대를 요청하세요.',
    notAnInvite: '올바른 초대 링크가 아닙니다. 처음부터 끝까지 다시 복사해 주세요.',
    attemptLapsed: '로그인 시간이 지났거나 다른 브라우저에서 시작한 로그인입니다. 여기서 다시 시작하세요.',
    declined: '로그인을 취소했거나 로그인 서비스가 허용하지 않았습니다.',
    providerFailed: '로그인 서비스로 로그인하지 못했습니다. 잠시 후 다시 시도하거나 초대 링크를 사용하세요.',
    noAddress: '로그인 서비스가 이메일 주소를 알려 주지 않아 누구인지 확인할 수 없습니다. 초대 링크를 요청하세요.',
    unverified: '로그인 서비스에서 인증되지 않은 주소입니다. 주소를 인증하거나 초대 링크를 요청하세요.',
    stranger: '이 위키에 등록되지 않은 주소입니다. 다른 계정으로 로그인하거나 관리자에게 등록을 요청하세요.',
  },
};

export const SIGN_IN_WORDS = { en: ENGLISH, ko: KOREAN };
