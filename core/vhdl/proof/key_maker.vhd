-- Makes a key. The secret and p are the hash of the host's entropy and of the generator's bits, so
-- neither source decides them alone, and p shows nothing of the generator's output.

library ieee;
  use ieee.std_logic_1164.all;

library work;
  use work.strings.all;
  use work.parameters.all;

entity key_maker is
  generic (
    level : positive
  );
  port (
    clk   : in    std_ulogic;
    clear : in    std_ulogic;
    -- The sponge must be clear.
    start : in    std_ulogic;
    ready : out   std_ulogic;
    -- Stops waiting for the generator, and leaves no key.
    give_up      : in    std_ulogic;
    entropy      : in    bits(2 * block_bits(level) - 1 downto 0);
    is_drawing   : out   std_ulogic;
    random_lane  : in    lane_t;
    random_valid : in    std_ulogic;
    feed_data    : out   lane_t;
    feed_last    : out   std_ulogic;
    feed_valid   : out   std_ulogic;
    feed_ready   : in    std_ulogic;
    hash_valid   : in    std_ulogic;
    hash_ready   : out   std_ulogic;
    -- Starts the encryption of p, whose result is C.
    encrypt          : out   std_ulogic;
    cipher_ready     : in    std_ulogic;
    ciphertext_valid : out   std_ulogic
  );
end entity key_maker;

architecture rtl of key_maker is

  constant block_lanes : positive := block_bits(level) / lane_bits;

  -- Four times the secret's length, since a generator's bits may have less than full entropy.
  constant random_lanes : positive := 4 * block_lanes;

  type phase_t is (idle, feeding_entropy, feeding_random, taking_key, starting_cipher, encrypting);

  signal phase   : phase_t;
  signal index   : natural range 0 to random_lanes - 1;
  signal is_last : std_ulogic;

begin

  ready            <= to_bit(phase = idle);
  is_drawing       <= to_bit(phase = feeding_random);
  feed_valid       <= to_bit(phase = feeding_entropy) or (is_drawing and random_valid);
  feed_last        <= is_drawing and is_last;
  hash_ready       <= to_bit(phase = taking_key);
  encrypt          <= to_bit(phase = starting_cipher);
  ciphertext_valid <= to_bit(phase = encrypting) and cipher_ready;

  feed_data <= random_lane when is_drawing else
               piece(entropy, lane_bits, index mod (2 * block_lanes));

  is_last <= to_bit(index = random_lanes - 1) when is_drawing else
             to_bit(index = 2 * block_lanes - 1);

  advance : process (clk) is
  begin

    if rising_edge(clk) then
      if (start) then
        phase <= feeding_entropy;
      elsif (encrypt) then
        phase <= encrypting;
      elsif (ciphertext_valid) then
        phase <= idle;
      elsif ((feed_valid and feed_ready) or (hash_valid and hash_ready)) then
        if (not is_last) then
          index <= index + 1;
        else
          index <= 0;
          if (phase = feeding_entropy) then
            phase <= feeding_random;
          elsif (phase = feeding_random) then
            phase <= taking_key;
          else
            phase <= starting_cipher;
          end if;
        end if;
      end if;

      if (clear or (is_drawing and give_up)) then
        phase <= idle;
        index <= 0;
      end if;
    end if;

  end process advance;

end architecture rtl;
