if not get_option('gui')
  subdir_done()
endif

schema = files(application_id + '.gschema.xml')
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

# For tests, and for running from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)

gnome.post_install(glib_compile_schemas: true)
