/** Each output is padded to whole 32-bit words. */
export const OUTPUT_STRIDE = 68;

/**
 * The parallel SWIFFTX of Ulu's thesis (figure 6.3): a workgroup of 64 threads for each block, and
 * every intermediate value in the workgroup's memory. WGSL has no 16-by-8-bit dot product, so the
 * matrices are 32-bit, and the thesis's correction for entries of 128 is not needed.
 */
export const SHADER: string = /* wgsl */ `
struct Tables {
  // By byte, its position in the word, and point: its transform, already twisted.
  twisted: array<i32, 256 * 8 * 8>,
  // By matrix, word and element.
  matrices: array<i32, 3 * 32 * 64>,
  sbox: array<u32, 256>,
  // Entry 8 k + n is n choose k.
  binomials: array<u32, 8 * 8>,
}

@group(0) @binding(0) var<storage, read> tables: Tables;
@group(0) @binding(1) var<storage, read> blocks: array<u32>;
@group(0) @binding(2) var<storage, read_write> outputs: array<u32>;

// 256 bytes: the input of each layer, and then its output.
var<workgroup> text: array<u32, 64>;
var<workgroup> spectra: array<i32, 32 * 64>;
var<workgroup> elements: array<u32, 3 * 64>;
// The elements in base 256, before the carries.
var<workgroup> digits: array<u32, 3 * 64>;
var<workgroup> topBits: array<u32, 3 * 8>;

fn lookUp(word: u32, position: u32, point: u32) -> i32 {
  let byte = extractBits(text[2 * word + position / 4], 8 * (position % 4), 8);
  return tables.twisted[64 * byte + 8 * position + point];
}

// Half of an 8-point transform, whose root is 4.
fn fourPoints(word: u32, first: u32, point: u32) -> vec4i {
  let a = lookUp(word, first, point);
  let b = lookUp(word, first + 1, point);
  let c = lookUp(word, first + 2, point);
  let d = lookUp(word, first + 3, point);
  let even = vec2(a + b, a - b);
  let odd = vec2(c + d, 16 * (c - d));
  return vec4(even + odd, even - odd);
}

// Eight threads share a word. The values stay below 2^11 in size.
fn transform(thread: u32, words: u32) {
  let point = thread % 8;
  for (var word = thread / 8; word < words; word += 8) {
    let even = fourPoints(word, 0, point);
    let shifted = fourPoints(word, 4, point) * vec4(1, 4, 16, 64);
    let low = fold(even + shifted);
    let high = fold(even - shifted);
    for (var row = 0u; row < 4; row++) {
      spectra[64 * word + 8 * row + point] = low[row];
      spectra[64 * word + 8 * (row + 4) + point] = high[row];
    }
  }
}

// Smaller values of the same classes, since 256 is -1.
fn fold(values: vec4i) -> vec4i {
  return (values & vec4(255)) - (values >> vec4(8u));
}

// A thread for each element. The first term, a multiple of 257, keeps the sum positive.
fn combine(thread: u32, words: u32, matrices: u32) {
  for (var key = 0u; key < matrices; key++) {
    var sum: i32 = 257 << 16;
    for (var word = 0u; word < words; word++) {
      sum += spectra[64 * word + thread] * tables.matrices[64 * (32 * key + word) + thread];
    }
    elements[64 * key + thread] = u32(sum) % 257;
  }
}

// From base 257 to base 256, by the binomial expansion of (256 + 1)^n.
fn expand(thread: u32, matrices: u32) {
  let k = thread % 8;
  for (var at = thread; at < 64 * matrices; at += 64) {
    var digit = 0u;
    for (var n = k; n < 8; n++) {
      digit += tables.binomials[8 * k + n] * elements[at - k + n];
    }
    digits[at] = digit;
  }
}

// A thread for each eight digits.
fn propagateCarries(thread: u32, matrices: u32) {
  if (thread >= 8 * matrices) {
    return;
  }
  var carry = 0u;
  for (var at = 2 * thread; at < 2 * thread + 2; at++) {
    var packed = 0u;
    for (var byte = 0u; byte < 4; byte++) {
      carry += digits[4 * at + byte];
      packed |= (carry & 255) << (8 * byte);
      carry >>= 8;
    }
    text[at] = packed;
  }
  topBits[thread] = carry;
}

// Four bytes of a layer's output: the low bytes, a byte of top bits for each matrix, then zeros.
fn outputWord(thread: u32, matrices: u32) -> u32 {
  if (thread < 16 * matrices) {
    return text[thread];
  }
  var packed = 0u;
  if (thread == 16 * matrices) {
    for (var bit = 0u; bit < 8 * matrices; bit++) {
      packed |= topBits[bit] << bit;
    }
  }
  return packed;
}

fn substitute(bytes: u32) -> u32 {
  var packed = 0u;
  for (var shift = 0u; shift < 32; shift += 8) {
    packed |= tables.sbox[(bytes >> shift) & 255] << shift;
  }
  return packed;
}

fn swifft(thread: u32, words: u32, matrices: u32) -> u32 {
  workgroupBarrier();
  transform(thread, words);
  workgroupBarrier();
  combine(thread, words, matrices);
  workgroupBarrier();
  expand(thread, matrices);
  workgroupBarrier();
  propagateCarries(thread, matrices);
  workgroupBarrier();
  return outputWord(thread, matrices);
}

@compute @workgroup_size(64)
fn compress(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
  text[thread] = blocks[64 * block.x + thread];
  text[thread] = substitute(swifft(thread, 32, 3));
  let output = swifft(thread, 25, 1);
  if (thread < ${OUTPUT_STRIDE / 4}) {
    outputs[${OUTPUT_STRIDE / 4} * block.x + thread] = output;
  }
}
`;
