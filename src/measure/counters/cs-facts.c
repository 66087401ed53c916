#include "config.h"

#include "measure/counters/cs-facts.h"

#include "report/cs-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

const char *const *
cs_sections_get_names (void)
{
  static const char *const names[CS_N_SECTIONS + 1] = {
    "cpu", "caches", "tlbs", "components", "memory", "executable", "libraries",
  };

  return names;
}

const char *
cs_section_get_title (CsSection section)
{
  static const char *const titles[CS_N_SECTIONS] = {
    N_ ("Processor"),
    N_ ("Caches"),
    N_ ("TLBs"),
    N_ ("PAPI’s Components"),
    N_ ("Callscope’s Memory"),
    N_ ("Executable"),
    N_ ("Shared Libraries"),
  };

  return _ (titles[section]);
}

char *
cs_fact_dup_text (const CsFact *self)
{
  static const char *const own_words[] = { N_ ("yes"), N_ ("no"), N_ ("full"), NULL };

  if (self->text != NULL)
    return g_strdup (g_strv_contains (own_words, self->text) ? _ (self->text) : self->text);
  if (isnan (self->number))
    return g_strdup (_ ("unknown"));
  if (self->unit == CS_UNIT_NONE)
    return g_strdup_printf ("%.0f", self->number);
  return cs_format_value (self->number, self->unit);
}

static void
clear_fact (gpointer fact)
{
  g_free (((CsFact *) fact)->text);
}

static void
free_item (gpointer data)
{
  CsItem *item = data;

  g_free (item->name);
  g_array_unref (item->facts);
  g_free (item);
}

GPtrArray *
cs_items_new (void)
{
  return g_ptr_array_new_with_free_func (free_item);
}

CsItem *
cs_items_add (GPtrArray *items, const char *name)
{
  CsItem *item = g_new (CsItem, 1);

  item->name = g_utf8_make_valid (name, -1);
  item->facts = g_array_new (FALSE, FALSE, sizeof (CsFact));
  g_array_set_clear_func (item->facts, clear_fact);
  g_ptr_array_add (items, item);
  return item;
}

void
cs_item_add_text (CsItem *self, const char *property, const char *text)
{
  CsFact fact = { property, g_strstrip (g_utf8_make_valid (text, -1)), NAN };

  if (fact.text[0] == '\0')
    g_clear_pointer (&fact.text, g_free);
  g_array_append_val (self->facts, fact);
}

void
cs_item_add_flag (CsItem *self, const char *property, gboolean is_true)
{
  cs_item_add_text (self, property, is_true ? "yes" : "no");
}

void
cs_item_add_number (CsItem *self, const char *property, double number, CsUnit unit)
{
  const CsFact fact = { property, NULL, number, unit };

  g_array_append_val (self->facts, fact);
}

void
cs_item_add_positive (CsItem *self, const char *property, double number, CsUnit unit)
{
  cs_item_add_number (self, property, number > 0 ? number : NAN, unit);
}
