import { SETTINGS } from '../../wiki/team.js';
import { teamOnDrive } from '../drive/team.js';

export const name = 'Google Docs';
export const setting = 'api_url';

export async function start() {
  const user = await teamOnDrive();
  const { drive } = user;
  return {
    ...user,
    readers: () => drive.docs.flatMap((doc) => drive.readersOf(doc)).filter((email) => email !== SETTINGS.me),
    servedTo: ({ email }) => drive.servedTo(email),
    copies: () => drive.docs.length,
    text: () => drive.docs.map(({ text }) => text).join(),
    edit: (text) => Object.assign(drive.docs[0], { text }),
  };
}
