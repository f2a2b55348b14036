export const BACKUPS = '';
