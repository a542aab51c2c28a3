/* Gathers every __shared__ variable, which carries the tag "shared" in its name. */
SECTIONS {
  .emulated_shared : ALIGN(256) {
    HIDDEN(emulated_shared_begin = .);
    *(.bss.*B6shared*)
    . = ALIGN(256);
    HIDDEN(emulated_shared_end = .);
  }
} INSERT BEFORE .bss;
