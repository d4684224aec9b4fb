CREATE TABLE "clients" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	"rate" numeric(8, 2),
	"visit_at" timestamp(3) with time zone,
	"referrer_id" uuid,
	"pin" text,
	"address" jsonb,
	CONSTRAINT "clients_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE INDEX "clients_by_age" ON "clients" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "clients_by_stamp" ON "clients" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;
