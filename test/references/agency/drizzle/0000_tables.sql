CREATE TABLE "contacts" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"full_name" text,
	"mail" text,
	CONSTRAINT "contacts_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "invoices" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"owner_id" uuid NOT NULL,
	"project_id" uuid,
	"task_id" uuid,
	"contact_id" uuid,
	CONSTRAINT "invoices_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "letters" (
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"lines" text[],
	"data" json
);
--> statement-breakpoint
CREATE TABLE "projects" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"version" bigint DEFAULT pawl.first_version() NOT NULL,
	"parent_id" uuid,
	"title" text,
	CONSTRAINT "projects_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "task_steps" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"position" integer NOT NULL,
	"task_id" uuid NOT NULL,
	"with_id" uuid,
	"text" text,
	CONSTRAINT "task_steps_task_id_id_tenant_id_pk" PRIMARY KEY("task_id","id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "tasks" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"version" bigint DEFAULT pawl.first_version() NOT NULL,
	"owner_id" uuid NOT NULL,
	"area_id" uuid,
	"project_id" uuid,
	"contact_id" uuid,
	"watcher_ids" uuid[],
	"calls" json,
	"title" text,
	CONSTRAINT "tasks_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
ALTER TABLE "invoices" ADD CONSTRAINT "invoices_contact_id_fk" FOREIGN KEY ("contact_id","tenant_id") REFERENCES "public"."contacts"("id","tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "task_steps" ADD CONSTRAINT "task_steps_task_id_fk" FOREIGN KEY ("task_id","tenant_id") REFERENCES "public"."tasks"("id","tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "contacts_by_age" ON "contacts" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "contacts_by_stamp" ON "contacts" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "invoices_by_age" ON "invoices" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "invoices_by_stamp" ON "invoices" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "projects_by_age" ON "projects" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "projects_by_stamp" ON "projects" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "projects_by_parent" ON "projects" USING btree ("parent_id");--> statement-breakpoint
CREATE INDEX "tasks_by_age" ON "tasks" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "tasks_by_stamp" ON "tasks" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "tasks_by_project" ON "tasks" USING btree ("project_id");