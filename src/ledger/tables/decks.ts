export const DECKS = '';
