ALTER TABLE "items" ADD COLUMN "title_sort_key" "bytea" GENERATED ALWAYS AS (pawl.sort_key("title")) STORED;--> statement-breakpoint
CREATE INDEX "items_by_title_sort_key" ON "items" USING btree ("tenant_id","title_sort_key","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "items_by_points" ON "items" USING btree ("tenant_id","points","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "items_by_assignee_id" ON "items" USING btree ("tenant_id","assignee_id","ordinal") WHERE ordinal > 0 and "assignee_id" is not null;--> statement-breakpoint
CREATE INDEX "items_by_deadline" ON "items" USING btree ("tenant_id","deadline","ordinal") WHERE ordinal > 0 and "deadline" is not null;--> statement-breakpoint
CREATE INDEX "items_by_completed_at" ON "items" USING btree ("tenant_id","completed_at","ordinal") WHERE ordinal > 0 and "completed_at" is not null;