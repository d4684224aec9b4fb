CREATE TABLE "crates" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	"weight" integer NOT NULL,
	CONSTRAINT "crates_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "docks" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "docks_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE INDEX "crates_by_age" ON "crates" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "crates_by_stamp" ON "crates" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "docks_by_age" ON "docks" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "docks_by_stamp" ON "docks" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;