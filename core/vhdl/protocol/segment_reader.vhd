-- Reads a packet's segments from a port, up to the one marked last. A word with `tlast`, or an idle
-- word in place of a header, ends it earlier. From the first fault on it only drains, so the next
-- packet is read from its start.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.protocol.all;

entity segment_reader is
  generic (
    width : positive
  );
  port (
    clk            : in    std_ulogic;
    reset          : in    std_ulogic;
    start          : in    std_ulogic;
    ready          : out   std_ulogic;
    is_well_formed : out   std_ulogic;
    tdata          : in    bits(width - 1 downto 0);
    tlast          : in    std_ulogic;
    tvalid         : in    std_ulogic;
    tready         : out   std_ulogic;
    -- Whether `tdata` would do as the next header, by its type, flags and length.
    is_expected : in    std_ulogic;
    -- What a header has after its first four bytes.
    header_end   : in    bits(width - 33 downto 0);
    header_valid : out   std_ulogic;
    data_count   : out   byte_count_t;
    data_valid   : out   std_ulogic;
    data_ready   : in    std_ulogic
  );
end entity segment_reader;

architecture rtl of segment_reader is

  constant width_bytes : positive := width / 8;

  type phase_t is (idle, at_header, in_data);

  signal phase           : phase_t;
  signal remaining       : unsigned(15 downto 0);
  signal is_last_segment : std_ulogic;
  signal has_no_stray    : std_ulogic;

begin

  ready        <= to_bit(phase = idle);
  tready       <= to_bit(phase = at_header) or (to_bit(phase = in_data) and (data_ready or not is_well_formed));
  has_no_stray <= to_bit(tdata = header_word(code_of(tdata), flags_of(tdata), length_of(tdata), 32) & header_end);
  header_valid <= tvalid and to_bit(phase = at_header) and is_well_formed;
  data_valid   <= tvalid and to_bit(phase = in_data) and is_well_formed;

  data_count <= byte_count(width_bytes) when remaining >= width_bytes else
                remaining(byte_count_t'range);

  read_words : process (clk) is

    variable ends_segment : std_ulogic;
    variable ends_packet  : std_ulogic;

  begin

    if rising_edge(clk) then
      if (phase = at_header) then
        ends_segment := to_bit(length_of(tdata) = 0);
        ends_packet  := ends_segment and (is_last(tdata) or to_bit(code_of(tdata) = segment_none));
      else
        ends_segment := to_bit(remaining <= width_bytes);
        ends_packet  := ends_segment and is_last_segment;
      end if;

      if (start) then
        phase          <= at_header;
        is_well_formed <= '1';
      elsif (tvalid and tready) then
        if (phase = at_header) then
          remaining       <= length_of(tdata);
          is_last_segment <= is_last(tdata);
          is_well_formed  <= is_well_formed and is_expected and has_no_stray;
        else
          remaining <= remaining - data_count;
        end if;

        if (ends_packet or tlast) then
          phase <= idle;
          -- Where a header was missing, these came from data, which may be secret.
          remaining       <= (others => '0');
          is_last_segment <= '0';
        elsif (ends_segment) then
          phase <= at_header;
        else
          phase <= in_data;
        end if;

        if (tlast and not ends_packet) then
          is_well_formed <= '0';
        end if;
      end if;

      if (reset) then
        phase           <= idle;
        is_well_formed  <= '0';
        remaining       <= (others => '0');
        is_last_segment <= '0';
      end if;
    end if;

  end process read_words;

end architecture rtl;
