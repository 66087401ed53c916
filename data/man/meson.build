cli_manual = custom_target('callscope-cli.1',
  command: [find_program('fill-in-commands'), callscope_cli, '@INPUT@'],
  input: 'callscope-cli.1.in',
  output: '@BASENAME@',
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

if get_option('gui')
  install_man('callscope.1')
endif

if is_variable('callscope_analyze_mpi')
  install_man('callscope-analyze-mpi.1')
endif
