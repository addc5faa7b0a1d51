-- The key, in its usual bytes, and the host's entropy.

library ieee;
  use ieee.std_logic_1164.all;

library work;
  use work.strings.all;
  use work.parameters.all;

entity key_store is
  generic (
    level : positive
  );
  port (
    clk   : in    std_ulogic;
    clear : in    std_ulogic;
    -- From the host.
    given_lane     : in    lane_t;
    append_key     : in    std_ulogic;
    append_entropy : in    std_ulogic;
    -- A key that is generated: the secret and p by lanes, and then C, which completes it.
    drawn_lane       : in    lane_t;
    append_drawn     : in    std_ulogic;
    ciphertext       : in    bits(block_bits(level) - 1 downto 0);
    write_ciphertext : in    std_ulogic;
    is_of_this_set   : out   std_ulogic;
    secret           : out   bits(block_bits(level) - 1 downto 0);
    -- C and p.
    public_key : out   bits(2 * block_bits(level) - 1 downto 0);
    entropy    : out   bits(2 * block_bits(level) - 1 downto 0)
  );
end entity key_store;

architecture rtl of key_store is

  constant size : positive := block_bits(level);

  -- The id's byte makes the key spill into one more lane.
  constant filling : positive := lane_bits - 8;

  signal lanes : bits(3 * size + lane_bits - 1 downto 0);

  subtype id_bits is natural range lanes'high downto filling + 3 * size;

  subtype secret_bits is natural range filling + 3 * size - 1 downto filling + 2 * size;

  subtype ciphertext_bits is natural range filling + 2 * size - 1 downto filling + size;

  subtype plaintext_bits is natural range filling + size - 1 downto filling;

begin

  is_of_this_set <= to_bit(lanes(id_bits) = byte(level));
  secret         <= lanes(secret_bits);
  public_key     <= lanes(ciphertext_bits) & lanes(plaintext_bits);

  keep_secrets : process (clk) is

    variable drawn : bits(2 * size - 1 downto 0);

  begin

    if rising_edge(clk) then
      drawn := shifted_in(lanes(secret_bits) & lanes(plaintext_bits), drawn_lane);

      if (append_key) then
        lanes <= shifted_in(lanes, given_lane);
      elsif (append_drawn) then
        lanes(secret_bits)    <= first_bits(drawn, size);
        lanes(plaintext_bits) <= last_bits(drawn, size);
      elsif (write_ciphertext) then
        lanes(id_bits)         <= byte(level);
        lanes(ciphertext_bits) <= ciphertext;
      end if;

      if (append_entropy) then
        entropy <= shifted_in(entropy, given_lane);
      end if;

      if (clear) then
        lanes   <= (others => '0');
        entropy <= (others => '0');
      end if;
    end if;

  end process keep_secrets;

end architecture rtl;
