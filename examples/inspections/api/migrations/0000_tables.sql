CREATE TABLE "inspections" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"version" bigint DEFAULT pawl.first_version() NOT NULL,
	"site_id" uuid NOT NULL,
	"inspector_id" uuid NOT NULL,
	"title" text NOT NULL,
	"due_on" date NOT NULL,
	"status" text NOT NULL,
	"approver_id" uuid,
	"questions" jsonb NOT NULL,
	CONSTRAINT "inspections_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "region_members" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"position" integer NOT NULL,
	"region_id" uuid NOT NULL,
	CONSTRAINT "region_members_region_id_id_tenant_id_pk" PRIMARY KEY("region_id","id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "regions" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "regions_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "sites" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"region_id" uuid NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "sites_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
ALTER TABLE "region_members" ADD CONSTRAINT "region_members_region_id_fk" FOREIGN KEY ("region_id","tenant_id") REFERENCES "public"."regions"("id","tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "inspections_by_age" ON "inspections" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "inspections_by_stamp" ON "inspections" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "inspections_by_window" ON "inspections" USING btree ("tenant_id","updated_at","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "inspections_by_site" ON "inspections" USING btree ("site_id","ordinal");--> statement-breakpoint
CREATE INDEX "inspections_by_due_on" ON "inspections" USING btree ("tenant_id","due_on","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "region_members_by_user" ON "region_members" USING btree ("id");--> statement-breakpoint
CREATE INDEX "regions_by_age" ON "regions" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "regions_by_stamp" ON "regions" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "sites_by_age" ON "sites" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "sites_by_stamp" ON "sites" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "sites_by_region" ON "sites" USING btree ("region_id","ordinal");