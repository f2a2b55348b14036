/** The language tag that suits some text, as far as its script tells. */
export function languageOf(text: string): string {
  if (/[\u3131-\u318e\uac00-\ud7a3]/.test(text)) return 'ko-KR';
  return /[\u3041-\u30ff]/.test(text) ? 'ja-JP' : 'en-US';
}
