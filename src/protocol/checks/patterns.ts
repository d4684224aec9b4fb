const escaped = (char: string) => `\\u{${char.charCodeAt(0).toString(16)}}`;

/**
 * Compiles a `pattern` in Unicode mode, as JSON Schema asks. That mode forbids two things that other
 * languages allow and that have only one meaning: needless escapes as in `\-`, and a dash beside a class as in `[\w-.]`.
 */
export function compilePattern(pattern: string): RegExp {
  const strict = pattern.replace(/-?\\[wds]-?|\\./gis, (text) => {
    if (/\\[wds]/i.test(text)) return text.replaceAll('-', escaped('-'));
    return /\\[ -/:-@[-`{-~]/.test(text) ? escaped(text.charAt(1)) : text;
  });
  return new RegExp(strict, 'u');
}
