package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"example.com/paizajudge/judge/internal/store"
)

// databaseFlag adds --database to a command and those under it.
func databaseFlag(cmd *cobra.Command, url *string) {
	cmd.PersistentFlags().StringVar(url, "database", "", "user:flag-database")
	*url = os.Getenv("JUDGE_DATABASE") // not as the flag's default, which help would print, password and all
}

type storeUse func(context.Context, *store.Store) error

func withStore(cmd *cobra.Command, database string, use storeUse) error {
	s, err := store.Open(cmd.Context(), database)
	if err != nil {
		return err
	}
	defer s.Close()
	return use(cmd.Context(), s)
}

// withStoreIfAny is for a command that only reads: it returns absent rather than make an empty history.
func withStoreIfAny(cmd *cobra.Command, database string, absent error, use storeUse) error {
	if database == "" && !store.HasHistory() {
		return absent
	}
	return withStore(cmd, database, use)
}
