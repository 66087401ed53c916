cli_sources = files(
  'commands/cs-compare-command.c',
  'commands/cs-info-command.c',
  'commands/cs-metrics-command.c',
  'commands/cs-threads-command.c',
  'commands/cs-trace-command.c',
  'commands/cs-tree-command.c',
  'commands/cs-calls-command.c',
  'commands/cs-check-command.c',
  'commands/cs-flame-command.c',
  'commands/cs-groups-command.c',
  'commands/cs-hotspots-command.c',
  'commands/cs-overview-command.c',
  'commands/cs-serve-command.c',
  'commands/cs-study-command.c',
  'cs-arguments.c',
  'cs-compared-table.c',
  'cs-findings-output.c',
  'cs-histogram-text.c',
  'cs-invocation.c',
  'cs-pager.c',
  'cs-picture-arguments.c',
  'cs-progress-line.c',
  'cs-query-arguments.c',
  'cs-run-pair.c',
  'cs-series-output.c',
  'cs-terminal.c',
  'cs-text-table.c',
  'cs-timeline-arguments.c',
  'cs-tree-request.c',
  'cs-tree-text.c',
)

if get_option('measure')
  cli_sources += files(
    'commands/cs-events-command.c',
    'commands/cs-link-command.c',
    'commands/cs-machine-command.c',
    'commands/cs-record-commands.c',
    'commands/cs-stat-command.c',
  )
endif

libcallscope_cli = static_library('callscope-cli', cli_sources, dependencies: libcallscope_dep)

callscope_cli = executable('callscope-cli', 'main.c',
  link_with: libcallscope_cli,
  dependencies: libcallscope_dep,
  link_depends: get_option('measure') ? sampler : [],
  install: true,
)

mpi = dependency('mpi', language: 'c', required: get_option('mpi').require(get_option('measure')))
if mpi.found()
  callscope_analyze_mpi = executable('callscope-analyze-mpi', 'mpi/cs-mpi-team.c', 'mpi/main.c',
    link_with: libcallscope_cli,
    dependencies: [libcallscope_dep, mpi.as_system()],
    install: true,
  )
endif
