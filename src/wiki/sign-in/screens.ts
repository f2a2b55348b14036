import type { Person } from '../../people/index.js';
import { escapeHtml } from '../look/render.js';
import { layout } from '../look/views.js';
import type { Visit } from '../visit.js';
import { REMEMBER_PATH } from './way-back.js';
import { type Refusal, SIGN_IN_WORDS } from './words.js';

/** The same at every address. Its forms have no action, so they post to the address that was asked for. */
export function signInView(visit: Visit): string {
  const remember = `<img src="${escapeHtml(visit.frame.prefix)}${REMEMBER_PATH}" alt="" width="0" height="0" hidden>`;
  return screen(visit, SIGN_IN_WORDS[visit.language].signIn, waysIn(visit) + remember);
}

/** Says why a sign-in did not work, and offers the ways in again, still leading to `address`. */
export function refusalView(visit: Visit, refusal: Refusal, address: string, email?: string): string {
  const words = SIGN_IN_WORDS[visit.language];
  const who = email ? `<b>${escapeHtml(email)}</b><br>` : '';
  const why = `<blockquote role="alert"><p>${who}${words.refusals[refusal]}</p></blockquote>`;
  return screen(visit, words.signIn, why + waysIn(visit, address, Boolean(email)));
}

export function leavingView(visit: Visit, providerUrl: string): string {
  const { signIn, leaving } = SIGN_IN_WORDS[visit.language];
  return screen(visit, signIn, `<p><a href="${escapeHtml(providerUrl)}">${leaving}</a></p>`);
}

/** A person has to press the button: mail scanners open links, and follow forms that submit themselves. */
export function inviteView(visit: Visit, { name }: Person): string {
  const { signIn, pressToSignIn } = SIGN_IN_WORDS[visit.language];
  const content = `<p><b>${escapeHtml(name)}</b></p><p>${pressToSignIn}</p>${form(`<button>${signIn}</button>`)}`;
  return screen(visit, signIn, content);
}

export function accountView(visit: Visit, { name, email }: Person, browsers: number): string {
  const words = SIGN_IN_WORDS[visit.language];
  const parts = [
    `<p><b>${escapeHtml(name)}</b> ${name === email ? '' : escapeHtml(email)}<br>${words.browsers(browsers)}</p>`,
    form(`<button>${words.signOut}</button>`, `${visit.frame.prefix}/sign-out`),
    `<h2>${words.addBrowser}</h2><p>${words.addBrowserWhy}</p>`,
    form(`<button name="action" value="add-browser">${words.addBrowser}</button>`),
    `<h2>${words.signOutEverywhere}</h2><p>${words.signOutWhy}</p>`,
    form(`<button name="action" value="sign-out-everywhere">${words.signOutEverywhere}</button>`),
  ];
  return screen(visit, words.account, parts.join('\n'));
}

export function browserLinkView(visit: Visit, link: string): string {
  const { addBrowser, browserLink, inviteLink } = SIGN_IN_WORDS[visit.language];
  const field = `<input readonly size="24" aria-label="${inviteLink}" value="${escapeHtml(link)}">`;
  return screen(visit, addBrowser, `<p>${browserLink}</p><p>${field}</p>`);
}

function waysIn({ site: { provider }, language }: Visit, address?: string, anotherAccount = false): string {
  const words = SIGN_IN_WORDS[language];
  const label = provider && (anotherAccount ? words.anotherAccount : words.signInWith(escapeHtml(provider.name)));
  const button = `<button name="provider" value="${anotherAccount ? 'another' : 'usual'}">${label}</button>`;
  const field = `<input name="invite" size="24" required autocomplete="off" aria-label="${words.inviteLink}" placeholder="${words.inviteLink}">`;
  return [
    provider ? form(button, address) : '',
    `<p>${words.howToSignIn}</p>`,
    form(`${field} <button>${words.signIn}</button>`, address),
    `<p><small>${words.noInvite}</small></p>`,
  ].join('\n');
}

function form(controls: string, action?: string): string {
  return `<form method="post"${action ? ` action="${escapeHtml(action)}"` : ''}>${controls}</form>`;
}

function screen({ frame, reader }: Visit, title: string, content: string): string {
  return layout({ ...frame, reader }, title, `<div class="sign-in">${content}</div>`);
}
