ALTER TABLE "customers" ADD COLUMN "name_sort_key" "bytea" GENERATED ALWAYS AS (pawl.sort_key("name")) STORED;--> statement-breakpoint
ALTER TABLE "products" ADD COLUMN "name_sort_key" "bytea" GENERATED ALWAYS AS (pawl.sort_key("name")) STORED;--> statement-breakpoint
CREATE INDEX "customers_by_name_sort_key" ON "customers" USING btree ("tenant_id","name_sort_key","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "products_by_name_sort_key" ON "products" USING btree ("tenant_id","name_sort_key","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "products_by_sku" ON "products" USING btree ("tenant_id","sku","ordinal") WHERE ordinal > 0 and "sku" is not null;