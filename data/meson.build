datadir = get_option('datadir')

install_subdir('examples', install_dir: pkgdatadir)

completion = files('callscope-cli.bash')
install_data(completion,
  rename: 'callscope-cli',
  install_dir: datadir / 'bash-completion' / 'completions',
)

if not get_option('gui')
  subdir_done()
endif

schema = files(application_id + '.gschema.xml')
install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')

# For tests, and for running from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)

# The path is absolute because the prefix need not be on the desktop's PATH. It is quoted only if
# it must be: xdg-open takes the quotes for part of the name.
program = get_option('prefix') / get_option('bindir') / meson.project_name()
desktop_entry = i18n.merge_file(
  input: configure_file(
    input: application_id + '.desktop.in.in',
    output: '@BASENAME@',
    configuration: {
      'application_id': application_id,
      'program': program.contains(' ') ? f'"@program@"' : program,
    },
  ),
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: '@BASENAME@',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_types = files(application_id + '.mime.xml')
install_data(mime_types,
  rename: application_id + '.xml',
  install_dir: datadir / 'mime' / 'packages',
)

install_subdir('icons', install_dir: datadir)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
