-- Instructions, segment headers and statuses: docs/research/coprocessor.md.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;

package protocol is

  subtype code_t is bits(3 downto 0);

  -- The host's own number for a request, which its status repeats.

  subtype tag_t is bits(31 downto 0);

  constant tag_offset : positive := 64;

  constant op_describe     : code_t := "0001";
  constant op_sign         : code_t := "0010";
  constant op_verify       : code_t := "0011";
  constant op_load_key     : code_t := "0100";
  constant op_erase        : code_t := "0101";
  constant op_sign_hedged  : code_t := "0110";
  constant op_generate_key : code_t := "0111";
  constant op_public_key   : code_t := "1000";

  constant segment_none       : code_t := "0000";
  constant segment_message    : code_t := "0001";
  constant segment_signature  : code_t := "0010";
  constant segment_entropy    : code_t := "0011";
  constant segment_public_key : code_t := "0101";
  constant segment_secret_key : code_t := "0110";

  -- Partial, end of input, end of type, and last.
  constant flags_none        : code_t := "0000";
  constant flags_end_of_type : code_t := "0010";
  constant flags_end_of_all  : code_t := "0111";

  constant status_success : code_t := "1110";
  constant status_failure : code_t := "1111";

  constant reason_none              : code_t := x"0";
  constant reason_malformed         : code_t := x"1";
  constant reason_unsupported       : code_t := x"2";
  constant reason_no_key            : code_t := x"3";
  constant reason_bad_key           : code_t := x"4";
  constant reason_too_long          : code_t := x"5";
  constant reason_invalid_signature : code_t := x"6";

  -- Where the device's key came from, which each status tells.

  subtype held_key_t is bits(1 downto 0);

  constant key_none      : held_key_t := "00";
  constant key_loaded    : held_key_t := "01";
  constant key_generated : held_key_t := "10";

  -- The most whole words that a header's length can count.
  constant max_segment_bytes : positive := 65520;

  -- An instruction has the first two of these fields too.

  function code_of (
    header : bits
  ) return code_t;

  function flags_of (
    header : bits
  ) return code_t;

  function length_of (
    header : bits
  ) return unsigned;

  function is_last (
    header : bits
  ) return std_ulogic;

  function tag_of (
    instruction : word_t
  ) return tag_t;

  function header_word (
    code,
    flags : code_t;
    length : unsigned;
    size : positive
  ) return bits;

end package protocol;

package body protocol is

  function code_of (
    header : bits
  ) return code_t is
  begin

    return first_bits(header, 4);

  end function code_of;

  function flags_of (
    header : bits
  ) return code_t is
  begin

    return last_bits(first_bits(header, 8), 4);

  end function flags_of;

  function length_of (
    header : bits
  ) return unsigned is
  begin

    return unsigned(last_bits(first_bits(header, 32), 16));

  end function length_of;

  function is_last (
    header : bits
  ) return std_ulogic is
  begin

    return flags_of(header)(0);

  end function is_last;

  function tag_of (
    instruction : word_t
  ) return tag_t is
  begin

    return last_bits(first_bits(instruction, tag_offset + tag_t'length), tag_t'length);

  end function tag_of;

  function header_word (
    code,
    flags : code_t;
    length : unsigned;
    size : positive
  ) return bits is
  begin

    return padded(code & flags & x"00" & bits(resize(length, 16)), size);

  end function header_word;

end package body protocol;
