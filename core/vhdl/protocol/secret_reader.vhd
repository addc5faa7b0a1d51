-- Reads a request's packet from `sdi`: a secret key, or entropy. Its header has the request's tag.
-- All that comes before it is dropped: padding, or what a host that died has left.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.parameters.all;
  use work.protocol.all;

entity secret_reader is
  generic (
    level : positive
  );
  port (
    clk : in    std_ulogic;
    -- It also ends a packet at once, as malformed.
    reset          : in    std_ulogic;
    start          : in    std_ulogic;
    tag            : in    tag_t;
    wants_key      : in    std_ulogic;
    ready          : out   std_ulogic;
    is_well_formed : out   std_ulogic;
    tdata          : in    lane_t;
    tlast          : in    std_ulogic;
    tvalid         : in    std_ulogic;
    tready         : out   std_ulogic;
    key_valid      : out   std_ulogic;
    entropy_valid  : out   std_ulogic
  );
end entity secret_reader;

architecture rtl of secret_reader is

  constant key_bytes     : positive := 1 + 3 * block_bits(level) / 8;
  constant entropy_bytes : positive := 2 * block_bits(level) / 8;

  function announces (
    header : lane_t;
    code : code_t;
    length : positive
  ) return std_ulogic is
  begin

    return to_bit(code_of(header) = code and flags_of(header) = flags_end_of_all and length_of(header) = length);

  end function announces;

  signal is_searching    : std_ulogic;
  signal has_tag         : std_ulogic;
  signal has_found       : std_ulogic;
  signal segments_ready  : std_ulogic;
  signal segments_tready : std_ulogic;
  signal is_expected     : std_ulogic;
  signal data_valid      : std_ulogic;

begin

  walker : entity work.segment_reader
    generic map (
      width => lane_bits
    )
    port map (
      clk            => clk,
      reset          => reset,
      start          => has_found,
      ready          => segments_ready,
      is_well_formed => is_well_formed,
      tdata          => tdata,
      tlast          => tlast,
      tvalid         => tvalid,
      tready         => segments_tready,
      is_expected    => is_expected,
      header_end     => tag,
      header_valid   => open,
      data_count     => open,
      data_valid     => data_valid,
      data_ready     => '1'
    );

  has_tag   <= to_bit(code_of(tdata) /= segment_none and last_bits(tdata, tag'length) = tag);
  has_found <= is_searching and tvalid and has_tag;
  tready    <= segments_tready or (is_searching and not has_found);
  ready     <= segments_ready and not is_searching;

  is_expected <= announces(tdata, segment_secret_key, key_bytes) when wants_key else
                 announces(tdata, segment_entropy, entropy_bytes);

  key_valid     <= data_valid and wants_key;
  entropy_valid <= data_valid and not wants_key;

  search : process (clk) is
  begin

    if rising_edge(clk) then
      is_searching <= (start or (is_searching and not has_found)) and not reset;
    end if;

  end process search;

end architecture rtl;
