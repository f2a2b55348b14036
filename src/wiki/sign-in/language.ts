/** Korean or English, whichever an `Accept-Language` header ranks higher. */
export function languageOf(acceptLanguage = ''): 'ko' | 'en' {
  const wishes = acceptLanguage.split(',').flatMap((entry) => {
    const [, language, weight = '1'] = /^(ko|en)(?:-[\w-]+)?(?:\s*;\s*q=([\d.]+))?$/i.exec(entry.trim()) ?? [];
    return language && Number(weight) > 0 ? [{ language: language.toLowerCase(), weight: Number(weight) }] : [];
  });
  return wishes.sort((a, b) => b.weight - a.weight)[0]?.language === 'ko' ? 'ko' : 'en';
}
