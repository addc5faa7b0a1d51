-- Carries out one instruction at a time. Each part that it starts is no longer ready a cycle later.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.protocol.all;

entity controller is
  generic (
    can_sign     : boolean;
    can_generate : boolean;
    erase_cycles : positive
  );
  port (
    clk   : in    std_ulogic;
    reset : in    std_ulogic;
    -- Zeroes every register and memory that can hold a secret, or a value that came from one.
    clear           : out   std_ulogic;
    read_request    : out   std_ulogic;
    request_ready   : in    std_ulogic;
    opcode          : in    code_t;
    request_reason  : in    code_t;
    read_secret     : out   std_ulogic;
    secret_ready    : in    std_ulogic;
    is_secret_whole : in    std_ulogic;
    -- Starts what the opcode asks of the engine.
    compute      : out   std_ulogic;
    engine_ready : in    std_ulogic;
    -- Whether the key or the signature passed.
    has_passed       : in    std_ulogic;
    respond          : out   std_ulogic;
    gives_signature  : out   std_ulogic;
    gives_public_key : out   std_ulogic;
    response_ready   : in    std_ulogic;
    reason           : out   code_t;
    held_key         : out   held_key_t
  );
end entity controller;

architecture rtl of controller is

  type phase_t is (
    erasing, asking_for_request, reading_request, asking_for_secret, reading_secret, deciding, starting, computing,
    answering, responding
  );

  signal phase        : phase_t;
  signal after_erase  : phase_t;
  signal cycles       : natural range 0 to erase_cycles - 1;
  signal signs        : boolean;
  signal shows_key    : boolean;
  signal generates    : boolean;
  signal replaces_key : boolean;
  signal succeeds     : boolean;

begin

  signs        <= can_sign and (opcode = op_sign or opcode = op_sign_hedged);
  shows_key    <= can_sign and opcode = op_public_key;
  generates    <= can_generate and opcode = op_generate_key;
  replaces_key <= generates or (can_sign and opcode = op_load_key);
  succeeds     <= (phase = answering or phase = responding) and reason = reason_none;

  clear            <= to_bit(phase = erasing);
  read_request     <= to_bit(phase = asking_for_request);
  read_secret      <= to_bit(phase = asking_for_secret);
  compute          <= to_bit(phase = starting);
  respond          <= to_bit(phase = answering);
  gives_signature  <= to_bit(succeeds and signs);
  gives_public_key <= to_bit(succeeds and shows_key);

  change_phase : process (clk) is
  begin

    if rising_edge(clk) then

      case phase is

        when erasing =>

          held_key <= key_none;
          if (cycles = erase_cycles - 1) then
            cycles <= 0;
            phase  <= after_erase;
          else
            cycles <= cycles + 1;
          end if;

        when asking_for_request =>

          phase <= reading_request;

        when reading_request =>

          -- Stray words must not pass for an instruction that ends the key.
          if (request_ready and engine_ready) then
            reason <= request_reason;
            if (request_reason /= reason_none) then
              phase <= answering;
            elsif (replaces_key) then
              phase       <= erasing;
              after_erase <= asking_for_secret;
            elsif (signs and opcode = op_sign_hedged) then
              phase <= asking_for_secret;
            else
              phase <= deciding;
            end if;
          end if;

        when asking_for_secret =>

          phase <= reading_secret;

        when reading_secret =>

          if (secret_ready) then
            phase <= deciding;
            if (not is_secret_whole) then
              reason <= reason_malformed;
            end if;
          end if;

        when deciding =>

          after_erase <= answering;
          phase       <= answering;
          if ((replaces_key and reason /= reason_none) or opcode = op_erase) then
            phase <= erasing;
          elsif (reason = reason_none and (signs or shows_key) and held_key = key_none) then
            reason <= reason_no_key;
          elsif (reason = reason_none and opcode /= op_describe and not shows_key) then
            phase <= starting;
          end if;

        when starting =>

          phase <= computing;

        when computing =>

          if (engine_ready) then
            phase <= answering;
            if (replaces_key and has_passed = '1') then
              held_key <= key_generated when generates else key_loaded;
            elsif (replaces_key) then
              reason <= reason_bad_key;
              phase  <= erasing;
            elsif (has_passed = '0' and not signs) then
              reason <= reason_invalid_signature;
            end if;
          end if;

        when answering =>

          phase <= responding;

        when responding =>

          if (response_ready) then
            phase <= asking_for_request;
          end if;

      end case;

      if (reset) then
        phase       <= erasing;
        after_erase <= asking_for_request;
        cycles      <= 0;
      end if;
    end if;

  end process change_phase;

end architecture rtl;
