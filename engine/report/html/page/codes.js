// What codes are made of. The other scripts hold a code as a number, and ask this one or game.js.
// A short row of digits is its own number, read as hexadecimal, so that millions of them fit into a
// page. Any other code gets the next free number when the page first meets its text.

/** @type {{text: string, symbols: number[]}[]} */
const numberedCodes = [];
/** @type {Map<string, Code>} */
const codesByText = new Map();
/**
 * The keys are the lists' fingerprints.
 * @type {Map<string, Uint32Array>}
 */
const wordLists = new Map();

/** @param {Rules} rules */
function isHexadecimal({ words, length, highest }) {
  return !words && length <= 8 && highest < 16;
}

/** @param {string} text @returns {Code} */
function numberOfText(text) {
  let code = codesByText.get(text);
  if (code === undefined) {
    code = numberedCodes.push({ text, symbols: [...text].map((symbol) => symbol.codePointAt(0) ?? 0) }) - 1;
    codesByText.set(text, code);
  }
  return code;
}

/** @param {WordLists} lists */
function addWordLists(lists) {
  for (const [fingerprint, lines] of Object.entries(lists)) {
    wordLists.set(fingerprint, Uint32Array.from(lines.trimEnd().split('\n'), numberOfText));
  }
}

/** @param {Code} code @param {Rules} rules */
function codeText(code, rules) {
  return isHexadecimal(rules) ? code.toString(16).padStart(rules.length, '0') : numberedCodes[code].text;
}

/**
 * The text must be a legal guess.
 * @param {string} text @param {Rules} rules @returns {Code}
 */
function codeOf(text, rules) {
  return isHexadecimal(rules) ? parseInt(text, 16) : numberOfText(text);
}

/**
 * Returns a number for each symbol. It may write them into `spare`, which saves making an array.
 * @param {Code} code @param {Rules} rules @param {number[]} spare
 */
function symbolsOf(code, rules, spare) {
  if (!isHexadecimal(rules)) return numberedCodes[code].symbols;
  for (let place = rules.length - 1; place >= 0; --place, code >>>= 4) spare[place] = code & 15;
  return spare;
}

/**
 * Reads a code as a person types it, in any letter case and any Unicode form.
 * @param {string} typed @param {Rules} rules
 */
function typedText(typed, rules) {
  // JavaScript would turn the Turkish İ into two symbols.
  return typed.replace(/[\s\u200b\u200e\u200f\u2066-\u2069]/g, '').normalize(rules.words ? 'NFC' : 'NFKC')
    .replaceAll('İ', 'i').toLowerCase();
}

/**
 * Which keyboard a phone should offer for a code.
 * @param {Rules} rules
 */
function inputModeOf(rules) {
  return rules.highest > 9 ? 'text' : 'numeric';
}

/**
 * Returns a sentence that says which rule the text breaks, or empty text if it is a possible secret.
 * @param {string} text @param {Rules} rules
 */
function whyNoSecret(text, rules) {
  if (!rules.words) return whyNoRowOfDigits(text, rules);
  return whyWrongLength(text, rules)
    || (isListed(text, rules.words.secrets) ? '' : `“${text}” is not in the list of possible secrets.`);
}

/**
 * The same for a first guess.
 * @param {string} text @param {Rules} rules
 */
function whyNoFirstGuess(text, rules) {
  if (!rules.words) {
    return whyNoRowOfDigits(text, rules.freeGuesses ? { ...rules, repeats: true, leadingZero: true } : rules);
  }
  const list = wordLists.get(rules.words.guesses) ?? new Uint32Array();
  const unknown = [...text].find((symbol) => !list.some((word) => numberedCodes[word].text.includes(symbol)));
  return whyWrongLength(text, rules)
    || (unknown ? `“${text}” is not in the list of words, and no word there has “${unknown}”.`
      : rules.freeGuesses || isListed(text, rules.words.guesses) ? '' : `“${text}” is not in the list of words.`);
}

/** @param {string} text @param {string} fingerprint */
function isListed(text, fingerprint) {
  return wordLists.get(fingerprint)?.includes(codesByText.get(text) ?? -1) ?? false;
}

/** @param {string} text @param {Rules} rules */
function whyWrongLength(text, rules) {
  const { length } = [...text];
  return length === rules.length ? ''
    : `A ${rules.words ? 'word' : 'code'} has ${counted(rules.length, rules.symbolNoun ?? 'digit')}, and this has ${length}.`;
}

/** @param {string} text @param {Rules} rules */
function whyNoRowOfDigits(text, rules) {
  const symbols = [...text];
  const digits = symbols.map((symbol) => parseInt(symbol, 36));
  const wrong = digits.findIndex((digit) => !(digit >= rules.lowest && digit <= rules.highest));
  const repeated = digits.findIndex((digit, at) => digits.indexOf(digit) < at);
  if (wrong >= 0) {
    return `“${symbols[wrong]}” is not one of the ${rules.symbolNoun ?? 'digit'}s ${rules.lowest.toString(36)} to ${rules.highest.toString(36)}.`;
  }
  if (digits.length !== rules.length) return whyWrongLength(text, rules);
  if (!rules.repeats && repeated >= 0) {
    return `A ${rules.symbolNoun ?? 'digit'} may appear only once, and this repeats ${symbols[repeated]}.`;
  }
  return !rules.leadingZero && digits[0] === 0 ? 'A code may not begin with 0.' : '';
}

/** @param {number} place @param {Rules} rules */
function lowestDigitAt(place, rules) {
  return Math.max(rules.lowest, place === 0 && !rules.leadingZero ? 1 : 0);
}

/**
 * Returns the possible secrets in the engine's order. Returns nothing if the game is too large to
 * list, or if the page lacks its word list.
 * @param {Rules} rules
 */
function allCodes(rules) {
  if (rules.words) return wordLists.get(rules.words.secrets);
  if (rules.codes === null) return undefined;
  const codes = new Uint32Array(rules.codes);
  const isOwnNumber = isHexadecimal(rules);
  const digits = Array(rules.length).fill(0);
  const isTaken = Array(rules.highest + 1).fill(false);
  let count = 0;
  /** @param {number} place @param {number} start This is the digits so far, read as hexadecimal. */
  function extend(place, start) {
    if (place === rules.length) {
      codes[count++] = isOwnNumber ? start : codeOfDigits(digits, rules);
      return;
    }
    for (let digit = lowestDigitAt(place, rules); digit <= rules.highest; ++digit) {
      if (isTaken[digit]) continue;
      digits[place] = digit;
      isTaken[digit] = !rules.repeats;
      extend(place + 1, start << 4 | digit);
      isTaken[digit] = false;
    }
  }
  extend(0, 0);
  return codes;
}

/** @param {number[]} digits @param {Rules} rules */
function codeOfDigits(digits, rules) {
  return codeOf(digits.map((digit) => digit.toString(36)).join(''), rules);
}

/** @param {Rules} rules @returns {Code} */
function randomSecret(rules) {
  const below = (/** @type {number} */ end) => Math.floor(Math.random() * end);
  const words = rules.words && allCodes(rules);
  if (words) return words[below(words.length)];
  /** @type {number[]} */
  const digits = [];
  while (digits.length < rules.length) {
    const lowest = lowestDigitAt(digits.length, rules);
    const digit = lowest + below(rules.highest + 1 - lowest);
    if (rules.repeats || !digits.includes(digit)) digits.push(digit);
  }
  return codeOfDigits(digits, rules);
}
