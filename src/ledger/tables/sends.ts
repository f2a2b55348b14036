export const SENDS = '';
