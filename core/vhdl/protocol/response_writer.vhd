-- Writes one packet to `pdo`: any signature or public key, in segments, and then a status.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.parameters.all;
  use work.layout.all;
  use work.protocol.all;

entity response_writer is
  generic (
    level : positive;
    -- What each status tells of the device.
    description : bits(31 downto 0)
  );
  port (
    clk   : in    std_ulogic;
    reset : in    std_ulogic;
    start : in    std_ulogic;
    ready : out   std_ulogic;
    -- These hold until it is ready. One of the first two may be high.
    has_signature    : in    std_ulogic;
    has_public_key   : in    std_ulogic;
    reason           : in    code_t;
    held_key         : in    held_key_t;
    tag              : in    tag_t;
    public_key       : in    bits(2 * block_bits(level) - 1 downto 0);
    signature_length : in    length_t;
    signature_word   : in    word_t;
    signature_valid  : in    std_ulogic;
    signature_ready  : out   std_ulogic;
    tdata            : out   word_t;
    tlast            : out   std_ulogic;
    tvalid           : out   std_ulogic;
    tready           : in    std_ulogic
  );
end entity response_writer;

architecture rtl of response_writer is

  constant key_bytes : positive := 1 + public_key'length / 8;
  constant key_words : positive := pieces(8 * key_bytes, word_bits);

  type phase_t is (idle, at_header, in_data, at_status);

  signal phase      : phase_t;
  signal unlisted   : length_t;
  signal length     : unsigned(15 downto 0);
  signal words_left : unsigned(12 downto 0);
  signal segment    : code_t;
  signal flags      : code_t;
  signal status     : code_t;
  signal key_index  : natural range 0 to key_words - 1;

begin

  ready           <= to_bit(phase = idle);
  tlast           <= to_bit(phase = at_status);
  signature_ready <= tready and has_signature and to_bit(phase = in_data);

  tvalid <= signature_valid or has_public_key when phase = in_data else
            not ready;

  length <= to_unsigned(max_segment_bytes, 16) when unlisted > max_segment_bytes else
            unlisted(15 downto 0);

  segment <= segment_public_key when has_public_key else
             segment_signature;

  flags <= flags_none when unlisted > max_segment_bytes else
           flags_end_of_all;

  status <= status_success when reason = reason_none else
            status_failure;

  choose_word : process (all) is
  begin

    if (phase = at_header) then
      tdata <= header_word(segment, flags, length, word_bits);
    elsif (phase = at_status) then
      tdata <= padded(padded(status & x"00" & reason & description & zeros(6) & held_key, tag_offset) & tag, word_bits);
    elsif (has_public_key) then
      tdata <= piece(padded(byte(level) & public_key, word_bits), word_bits, key_index);
    else
      tdata <= signature_word;
    end if;

  end process choose_word;

  advance : process (clk) is
  begin

    if rising_edge(clk) then
      if (start) then
        key_index <= 0;
        phase     <= at_header;
        if (has_signature) then
          unlisted <= signature_length;
        elsif (has_public_key) then
          unlisted <= to_unsigned(key_bytes, unlisted'length);
        else
          phase <= at_status;
        end if;
      elsif (tvalid and tready) then
        if (phase = at_header) then
          unlisted   <= unlisted - length;
          words_left <= resize(shift_right(length + 15, 4), words_left'length);
          phase      <= in_data;
        elsif (phase = at_status) then
          phase <= idle;
        else
          words_left <= words_left - 1;
          if (key_index < key_words - 1) then
            key_index <= key_index + 1;
          end if;
          if (words_left = 1 and unlisted = 0) then
            phase <= at_status;
          elsif (words_left = 1) then
            phase <= at_header;
          end if;
        end if;
      end if;

      if (reset) then
        phase      <= idle;
        unlisted   <= (others => '0');
        words_left <= (others => '0');
        key_index  <= 0;
      end if;
    end if;

  end process advance;

end architecture rtl;
