export const PUBLICATIONS = '';
