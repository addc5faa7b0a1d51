-- A stage of a stream whose outputs all come from flip-flops. It keeps no word that has left.

library ieee;
  use ieee.std_logic_1164.all;

library work;
  use work.strings.all;

entity register_slice is
  generic (
    width : positive;
    -- Otherwise it has half the flip-flops, and passes a word in every second cycle.
    is_full_rate : boolean
  );
  port (
    clk       : in    std_ulogic;
    reset     : in    std_ulogic;
    in_data   : in    bits(width - 1 downto 0);
    in_last   : in    std_ulogic;
    in_valid  : in    std_ulogic;
    in_ready  : out   std_ulogic;
    out_data  : out   bits(width - 1 downto 0);
    out_last  : out   std_ulogic;
    out_valid : out   std_ulogic;
    out_ready : in    std_ulogic
  );
end entity register_slice;

architecture rtl of register_slice is

  -- Valid, last and the data; or all zeros.

  subtype transfer_t is bits(width + 1 downto 0);

  signal arriving : transfer_t;
  signal offered  : transfer_t;
  -- What arrived in the cycle before `in_ready` could fall.
  signal spare : transfer_t;

begin

  arriving  <= only_if(in_valid and in_ready, '1' & in_last & in_data);
  out_valid <= offered(width + 1);
  out_last  <= offered(width);
  out_data  <= last_bits(offered, width);

  pass_on : process (clk) is
  begin

    if rising_edge(clk) then
      if (out_ready or not out_valid) then
        offered  <= arriving or only_if(to_bit(is_full_rate), spare);
        spare    <= (others => '0');
        in_ready <= to_bit(is_full_rate) or not arriving(width + 1);
      elsif (in_valid and in_ready) then
        spare    <= '1' & in_last & in_data;
        in_ready <= '0';
      end if;

      if (reset) then
        offered  <= (others => '0');
        spare    <= (others => '0');
        in_ready <= '0';
      end if;
    end if;

  end process pass_on;

end architecture rtl;
