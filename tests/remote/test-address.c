#include "model/cs-error.h"
#include "remote/cs-ssh-config.h"
#include "rpc/cs-address.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static char *
dup_parts (const char *location)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsAddress) address = cs_address_parse (location, &error);

  if (address != NULL)
    return g_strdup_printf ("%s|%u|%s", address->destination, address->port, address->path);

  g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
  return g_strdup ("refused");
}

static void
test_parts (void)
{
  cs_assert_text (dup_parts ("ssh://login/scratch/run"), "login|0|/scratch/run");
  cs_assert_text (dup_parts ("sftp://me@login.example:2222/~/run"), "me@login.example|2222|/~/run");
  cs_assert_text (dup_parts ("ssh://me%40realm@[::1]:22"), "me@realm@::1|22|/~/");
  cs_assert_text (dup_parts ("ssh://h/it's a \"run\" #2?"), "h|0|/it's a \"run\" #2?");
  cs_assert_text (dup_parts ("ssh://h/a%20b%2520"), "h|0|/a b%20");
  cs_assert_text (dup_parts ("ssh://h/load 50%/a%20b"), "h|0|/load 50%/a b");
}

static void
test_no_option_or_shell_syntax (void)
{
  static const char *const authorities[] = {
    "",      "-oProxyCommand=x", "%2Dv", "-u@h", "u@-h", "h;id",
    "$(id)", "`id`@h",           "a b",  "h%0A", "h:0",  "h:65536",
    "h:-p",  "u:secret@h"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (authorities); i++)
    cs_assert_text (dup_parts (cs_test_keep (g_strconcat ("ssh://", authorities[i], "/p", NULL))),
                    "refused");
}

static void
test_any_path_comes_back (void)
{
  g_autoptr (CsAddress) host = cs_address_parse ("ssh://me%40realm@[::1]:22", NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint n = 0; n < 500; n++)
    {
      char path[8] = "/";

      for (gsize i = 1; i + 1 < sizeof path; i++)
        path[i] = (char) (g_rand_boolean (rand) ? "%2541"[i % 5] : g_rand_int_range (rand, 1, 256));
      cs_assert_text (dup_parts (cs_test_keep (cs_address_dup_uri (host, path))),
                      cs_test_keep (g_strconcat ("me@realm@::1|22|", path, NULL)));
    }
}

static void
test_typed (void)
{
  cs_assert_text (cs_address_complete ("login"), "ssh://login/~/");
  cs_assert_text (cs_address_complete ("me@login:runs/a b"), "ssh://me@login/~/runs/a%20b");
  cs_assert_text (cs_address_complete ("login:~/runs"), "ssh://login/~/runs");
  cs_assert_text (cs_address_complete ("login:/scratch"), "ssh://login/scratch");
  cs_assert_text (cs_address_complete ("login/scratch"), "ssh://login/scratch");
  cs_assert_text (cs_address_complete ("ssh://login:22/x"), "ssh://login:22/x");
}

static void
test_hosts_of_the_config (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_auto (GStrv) hosts = NULL;

  cs_test_write (folder, "config",
                 "# Host commented\r\nHost login \"jump\" *.example !not # note\r\n"
                 "  HostName real.example\r\n\thost=gpu\r\nInclude sites/*\r\nHost login\r\n");
  cs_test_write (folder, "sites/a", "Host site\nInclude config\n");
  hosts = cs_ssh_config_list_hosts (folder);
  cs_assert_text (g_strjoinv (" ", hosts), "login jump gpu site");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/address/parts", test_parts);
  g_test_add_func ("/address/no-option-or-shell-syntax", test_no_option_or_shell_syntax);
  g_test_add_func ("/address/any-path-comes-back", test_any_path_comes_back);
  g_test_add_func ("/address/typed", test_typed);
  g_test_add_func ("/address/hosts-of-the-config", test_hosts_of_the_config);
  return g_test_run ();
}
