-- Reads one packet from `pdi`, and passes its message and signature on as they come. It skips
-- idle words, which are all zeros.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.parameters.all;
  use work.protocol.all;

entity request_reader is
  generic (
    level             : positive;
    can_sign          : boolean;
    can_verify        : boolean;
    can_generate      : boolean;
    max_message_bytes : positive
  );
  port (
    clk    : in    std_ulogic;
    reset  : in    std_ulogic;
    start  : in    std_ulogic;
    ready  : out   std_ulogic;
    tdata  : in    word_t;
    tlast  : in    std_ulogic;
    tvalid : in    std_ulogic;
    tready : out   std_ulogic;
    opcode : out   code_t;
    tag    : out   tag_t;
    -- Why the packet cannot be carried out, if it cannot.
    reason : out   code_t;
    -- A word has followed the request, so its host no longer waits. It holds until the next start.
    is_abandoned : out   std_ulogic;
    -- C and p.
    public_key      : out   bits(2 * block_bits(level) - 1 downto 0);
    begin_message   : out   std_ulogic;
    message_valid   : out   std_ulogic;
    signature_count : out   byte_count_t;
    signature_valid : out   std_ulogic;
    signature_ready : in    std_ulogic
  );
end entity request_reader;

architecture rtl of request_reader is

  constant key_bytes : positive := 1 + 2 * block_bits(level) / 8;

  signal awaits_instruction : std_ulogic;
  signal is_idle_word       : std_ulogic;
  signal is_instruction     : std_ulogic;
  signal is_instruction_ok  : std_ulogic;
  signal has_segments       : std_ulogic;
  signal is_too_long        : std_ulogic;
  signal expected           : code_t;
  signal current            : code_t;
  signal key_words          : bits(word_bits * pieces(8 * key_bytes, word_bits) - 1 downto 0);

  signal start_segments  : std_ulogic;
  signal segments_ready  : std_ulogic;
  signal segments_tready : std_ulogic;
  signal are_segments_ok : std_ulogic;
  signal fits_its_type   : std_ulogic;
  signal is_expected     : std_ulogic;
  signal header_valid    : std_ulogic;
  signal data_valid      : std_ulogic;
  signal data_ready      : std_ulogic;

  function is_signing (
    code : code_t
  ) return boolean is
  begin

    return code = op_sign or code = op_sign_hedged;

  end function is_signing;

  function is_supported (
    code : code_t
  ) return boolean is
  begin

    return code = op_describe or code = op_erase or (can_verify and code = op_verify) or
           (can_sign and (is_signing(code) or code = op_load_key or code = op_public_key)) or
           (can_generate and code = op_generate_key);

  end function is_supported;

  function takes_segments (
    code : code_t
  ) return std_ulogic is
  begin

    return to_bit(is_signing(code) or code = op_verify);

  end function takes_segments;

begin

  walker : entity work.segment_reader
    generic map (
      width => word_bits
    )
    port map (
      clk            => clk,
      reset          => reset,
      start          => start_segments,
      ready          => segments_ready,
      is_well_formed => are_segments_ok,
      tdata          => tdata,
      tlast          => tlast,
      tvalid         => tvalid,
      tready         => segments_tready,
      is_expected    => is_expected,
      header_end     => (others => '0'),
      header_valid   => header_valid,
      data_count     => signature_count,
      data_valid     => data_valid,
      data_ready     => data_ready
    );

  tready         <= awaits_instruction or segments_tready;
  is_idle_word   <= to_bit(tdata = zeros(word_bits));
  is_instruction <= awaits_instruction and tvalid and not is_idle_word;
  start_segments <= is_instruction and (is_last(tdata) nor tlast);
  ready          <= segments_ready and not awaits_instruction;

  is_expected     <= is_instruction_ok and to_bit(is_supported(opcode) and code_of(tdata) = expected) and fits_its_type;
  begin_message   <= header_valid and is_expected and to_bit(expected = segment_message);
  message_valid   <= data_valid and to_bit(current = segment_message);
  signature_valid <= data_valid and to_bit(current = segment_signature);
  data_ready      <= signature_ready or to_bit(current /= segment_signature);
  public_key      <= last_bits(first_bits(key_words, 8 * key_bytes), public_key'length);

  reason <= reason_unsupported when not is_supported(opcode) else
            reason_too_long when is_too_long else
            reason_malformed when not is_instruction_ok or (has_segments and not are_segments_ok) else
            reason_bad_key when opcode = op_verify and first_bits(key_words, 8) /= byte(level) else
            reason_none;

  check_header : process (all) is

    variable flags  : code_t;
    variable length : unsigned(15 downto 0);

  begin

    flags  := flags_of(tdata);
    length := length_of(tdata);

    if (expected = segment_public_key) then
      fits_its_type <= to_bit(flags = flags_end_of_type and length = key_bytes);
    elsif (expected = segment_signature) then
      fits_its_type <= to_bit(flags = flags_end_of_all or (flags = flags_none and length(3 downto 0) = 0));
    elsif (opcode = op_verify) then
      fits_its_type <= to_bit(flags = flags_end_of_type and length <= max_message_bytes);
    else
      fits_its_type <= to_bit(flags = flags_end_of_all and length <= max_message_bytes);
    end if;

  end process check_header;

  read_packet : process (clk) is

    variable code   : code_t;
    variable proper : word_t;

  begin

    if rising_edge(clk) then
      code   := code_of(tdata);
      proper := padded(padded(code & "000" & not takes_segments(code), tag_offset) & tag_of(tdata), word_bits);
      if (start) then
        awaits_instruction <= '1';
      elsif (is_instruction) then
        awaits_instruction <= '0';
        opcode             <= code;
        tag                <= tag_of(tdata);
        has_segments       <= start_segments;
        is_too_long        <= '0';
        is_instruction_ok  <= to_bit(tdata = proper) and (start_segments or not takes_segments(code));
        if (code = op_verify) then
          expected <= segment_public_key;
        else
          expected <= segment_message;
        end if;
      end if;

      is_abandoned <= (is_abandoned or (ready and tvalid)) and (start nor reset);

      if (header_valid) then
        current <= expected;
        if (expected = segment_public_key) then
          expected <= segment_message;
        elsif (expected = segment_message) then
          expected    <= segment_signature;
          is_too_long <= is_instruction_ok and to_bit(code = segment_message and length_of(tdata) > max_message_bytes);
        end if;
      end if;

      if (data_valid = '1' and current = segment_public_key) then
        key_words <= shifted_in(key_words, tdata);
      end if;

      if (reset) then
        awaits_instruction <= '0';
        opcode             <= op_describe;
      end if;
    end if;

  end process read_packet;

end architecture rtl;
